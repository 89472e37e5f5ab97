from django.urls import path

from table.views import settings

urlpatterns = [
    path("c/<slug:slug>/settings/", settings.settings, name="campaign_settings"),
    path("c/<slug:slug>/archive/", settings.archive, {"archived": True}, name="archive_campaign"),
    path("c/<slug:slug>/reopen/", settings.archive, {"archived": False}, name="reopen_campaign"),
    path("c/<slug:slug>/delete/", settings.delete, name="delete_campaign"),
]
