from django.urls import URLPattern, URLResolver

from table.urls import audit, campaigns, play, running, variants

urlpatterns: list[URLPattern | URLResolver] = [
    *audit.urlpatterns,
    *campaigns.urlpatterns,
    *play.urlpatterns,
    *running.urlpatterns,
    *variants.urlpatterns,
]
