import pytest

from shop.cart import Cart
from shop.checkout import place_order


def test_a_small_order_pays_for_shipping(monkeypatch):
    monkeypatch.setattr("shop.checkout.charge_card", lambda token, cents: "charge-1")
    monkeypatch.setattr("shop.checkout.save_order", lambda items, cents, charge_id: 7)
    cart = Cart()
    cart.add("sencha", 2)
    assert place_order(cart, "token") == {"id": 7, "totalCents": 2270}


def test_an_empty_cart_is_refused():
    with pytest.raises(ValueError, match="empty"):
        place_order(Cart(), "token")
