from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST

from benchmarks.floor.models import Line
from fourthdie import urls


@require_POST
@login_required
def floor(request: HttpRequest) -> HttpResponse:
    line = Line(text=request.POST["text"])
    line.save()
    return render(request, "floor/line.html", {"line": line})


# It comes first, so that it does not pay for passing the product's routes.
urlpatterns = [path("floor/", floor), *urls.urlpatterns]
