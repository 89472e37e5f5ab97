from django.http import HttpRequest, HttpResponse


def roll(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)


def event(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)
