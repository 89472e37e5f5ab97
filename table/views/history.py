from django.http import HttpRequest, HttpResponse


def history(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)


def choose_filters(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)


def download(request: HttpRequest, **route: object) -> HttpResponse:
    return HttpResponse(status=501)
