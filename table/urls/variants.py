from django.urls import path

from table.views import variants

urlpatterns = [
    path("c/<slug:slug>/rules/", variants.our_rules, name="our_rules"),
    path("c/<slug:slug>/rules/house/", variants.house_rules, name="house_rules"),
    path("c/<slug:slug>/rules/<uuid:pk>/adopt/", variants.adopt, name="adopt_variant"),
    path("c/<slug:slug>/characters/<uuid:pk>/refund/", variants.refund, name="refund_dormant"),
]
