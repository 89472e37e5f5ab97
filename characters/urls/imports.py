from django.urls import URLPattern, path

from characters.views import exporting, importing, portraits, reimporting

CHARACTER = "c/<slug:slug>/characters/<uuid:pk>"

urlpatterns: list[URLPattern] = [
    path("c/<slug:slug>/characters/import/", importing.import_character, name="import_character"),
    path("c/<slug:slug>/imports/<uuid:pk>/", reimporting.review, name="review_import"),
    path("c/<slug:slug>/imports/<uuid:pk>/withdraw/", reimporting.withdraw, name="withdraw_import"),
    path(f"{CHARACTER}/update/", reimporting.reimport, name="reimport"),
    path(f"{CHARACTER}/export/", exporting.export_character, name="export_character"),
    path(f"{CHARACTER}/portrait/", portraits.portrait, name="portrait"),
    path(f"{CHARACTER}/portrait/change/", portraits.upload_portrait, name="upload_portrait"),
]
