from django.urls import URLPattern, URLResolver

from table.urls import audit, people, play, running, settings, variants

urlpatterns: list[URLPattern | URLResolver] = [
    *audit.urlpatterns,
    *people.urlpatterns,
    *play.urlpatterns,
    *running.urlpatterns,
    *settings.urlpatterns,
    *variants.urlpatterns,
]
