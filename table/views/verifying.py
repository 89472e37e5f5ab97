from django.http import HttpRequest, HttpResponse


def verify(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)


def receipt(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)
