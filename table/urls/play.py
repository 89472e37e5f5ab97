from django.urls import path

from table import stream
from table.views import demo, play, retiring, voiding

urlpatterns = [
    path("examples/", demo.add_demo, name="add_demo"),
    path("c/<slug:slug>/", play.campaign, name="campaign"),
    path("c/<slug:slug>/characters/<uuid:pk>/play/", play.play, name="play"),
    path("c/<slug:slug>/characters/<uuid:pk>/menu/", play.character_menu, name="character_menu"),
    path(
        "c/<slug:slug>/characters/<uuid:pk>/retire/",
        retiring.retire_character,
        name="retire_character",
    ),
    path("c/<slug:slug>/table/", play.feed, name="feed"),
    path("c/<slug:slug>/shortcuts/", play.shortcuts, name="shortcuts"),
    path("c/<slug:slug>/rolls/<uuid:pk>/void/", voiding.void_roll, name="void_roll"),
    path("c/<slug:slug>/events/<slug:digest>/void/", voiding.void, name="void"),
    *stream.urlpatterns,
]
