from django.http import HttpRequest, HttpResponse


def export(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)


def restore(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)
