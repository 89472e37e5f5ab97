from django.urls import path

from characters.views import adjusting, awarding, purchasing, statement, wounds

CHARACTER = "c/<slug:slug>/characters/<uuid:pk>/"

urlpatterns = [
    path("c/<slug:slug>/award/", awarding.award, name="award"),
    path("c/<slug:slug>/downtime/", purchasing.downtime, name="downtime"),
    path("c/<slug:slug>/purchases/<uuid:pk>/", purchasing.review, name="review_purchase"),
    path(CHARACTER + "ledger/", statement.ledger_page, name="ledger"),
    path(CHARACTER + "adjust/", adjusting.adjust, name="adjust"),
    path(CHARACTER + "lose-attribute/", adjusting.lose_attribute, name="lose_attribute"),
    path(CHARACTER + "advance/", purchasing.advance, name="advance"),
    path(CHARACTER + "buy/", purchasing.buy, name="buy"),
    path(CHARACTER + "withdraw/<uuid:proposal>/", purchasing.withdraw, name="withdraw_purchase"),
    path(CHARACTER + "wound/", wounds.wound, name="wound"),
    path(CHARACTER + "conditions/", wounds.conditions, name="conditions"),
    path(CHARACTER + "clear-flag/", wounds.clear_flag, name="clear_flag"),
]
