from django.urls import URLPattern, path

from characters.views import editing, notes, npcs, party, sheet

_ALL = "c/<slug:slug>/characters/"
_ONE = f"{_ALL}<uuid:pk>/"

urlpatterns: list[URLPattern] = [
    path(_ALL, party.characters, name="characters"),
    path(f"{_ALL}new/", party.new_character, name="new_character"),
    path(f"{_ALL}new-npc/", npcs.new_npc, name="new_npc"),
    path(_ONE, sheet.sheet, name="sheet"),
    path(f"{_ONE}pick/", party.claim_character, name="claim_character"),
    path(f"{_ONE}accept/", party.accept_character, name="accept_character"),
    path(f"{_ONE}bring-back/", party.bring_back_character, name="bring_back_character"),
    path(f"{_ONE}copy/", npcs.copy_npc, name="copy_npc"),
    path(f"{_ONE}reveal/", npcs.reveal_npc, name="reveal_npc"),
    path(f"{_ONE}edit/<slug:part>/", editing.edit_sheet, name="edit_sheet"),
    path(f"{_ONE}opening-balances/", editing.opening_balances, name="opening_balances"),
    path(f"{_ONE}rename/", editing.rename_character, name="rename_character"),
    path(f"{_ONE}notes/", notes.edit_notes, name="character_notes"),
    path(f"{_ONE}private-notes/", notes.edit_notes, {"private": True}, name="private_notes"),
]
