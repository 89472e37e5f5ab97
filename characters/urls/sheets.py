from django.urls import URLPattern, path

from characters.views import editing, notes, npcs, party, sheet

CHARACTER = "c/<slug:slug>/characters/<uuid:pk>"

urlpatterns: list[URLPattern] = [
    path("c/<slug:slug>/characters/", party.characters, name="characters"),
    path("c/<slug:slug>/characters/new/", party.new_character, name="new_character"),
    path("c/<slug:slug>/characters/new-npc/", npcs.new_npc, name="new_npc"),
    path(f"{CHARACTER}/", sheet.sheet, name="sheet"),
    path(f"{CHARACTER}/pick/", party.claim_character, name="claim_character"),
    path(f"{CHARACTER}/accept/", party.accept_character, name="accept_character"),
    path(f"{CHARACTER}/bring-back/", party.bring_back_character, name="bring_back_character"),
    path(f"{CHARACTER}/copy/", npcs.copy_npc, name="copy_npc"),
    path(f"{CHARACTER}/reveal/", npcs.reveal_npc, name="reveal_npc"),
    path(f"{CHARACTER}/edit/<slug:part>/", editing.edit_sheet, name="edit_sheet"),
    path(f"{CHARACTER}/opening-balances/", editing.opening_balances, name="opening_balances"),
    path(f"{CHARACTER}/rename/", editing.rename_character, name="rename_character"),
    path(f"{CHARACTER}/notes/", notes.edit_notes, name="character_notes"),
    path(f"{CHARACTER}/private-notes/", notes.edit_notes, {"private": True}, name="private_notes"),
]
