from django.http import HttpRequest, HttpResponse


def fairness(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)
