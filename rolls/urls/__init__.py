from django.urls import URLPattern, URLResolver

from rolls.urls import rolling

urlpatterns: list[URLPattern | URLResolver] = [
    *rolling.urlpatterns,
]
