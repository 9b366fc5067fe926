"""Turning a cart into a paid order."""

from shop.orders import save_order
from shop.payments import charge_card
from shop.pricing import order_total


def place_order(cart, token, coupon=None):
    if not cart.quantities:
        raise ValueError("the cart is empty")
    cents = order_total(cart.subtotal(), coupon)
    charge_id = charge_card(token, cents)
    items = {product.sku: quantity for product, quantity in cart.quantities.items()}
    return {"id": save_order(items, cents, charge_id), "totalCents": cents}
