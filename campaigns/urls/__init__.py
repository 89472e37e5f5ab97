from django.urls import URLPattern, URLResolver

from campaigns.urls import people

urlpatterns: list[URLPattern | URLResolver] = [
    *people.urlpatterns,
]
