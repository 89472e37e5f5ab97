from django.urls import path

from table.views import people, settings

urlpatterns = [
    path("c/<slug:slug>/people/", people.people, name="people"),
    path("c/<slug:slug>/people/<uuid:seat_id>/remove/", people.remove, name="remove_seat"),
    path("c/<slug:slug>/people/<uuid:seat_id>/promote/", people.promote, name="promote_seat"),
    path("c/<slug:slug>/people/<uuid:seat_id>/demote/", people.demote, name="demote_seat"),
    path("c/<slug:slug>/people/assign/<uuid:character_id>/", people.assign, name="assign_player"),
    path("c/<slug:slug>/settings/", settings.settings, name="campaign_settings"),
    path("c/<slug:slug>/archive/", settings.archive, {"archived": True}, name="archive_campaign"),
    path("c/<slug:slug>/reopen/", settings.archive, {"archived": False}, name="reopen_campaign"),
    path("c/<slug:slug>/delete/", settings.delete, name="delete_campaign"),
]
