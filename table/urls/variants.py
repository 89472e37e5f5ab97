from django.urls import path

from table.views import variants

urlpatterns = [
    path("c/<slug:slug>/rules/", variants.our_rules, name="our_rules"),
    path("c/<slug:slug>/rules/house/", variants.house_rules, name="house_rules"),
    path("c/<slug:slug>/rules/adopt/<uuid:pk>/", variants.adopt, name="adopt_variant"),
    path("c/<slug:slug>/rules/refund/<uuid:pk>/", variants.refund, name="refund_dormant"),
]
