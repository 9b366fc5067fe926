"""From a subtotal to the amount that is charged."""

from shop.settings import FREE_SHIPPING_FROM_CENTS, SHIPPING_CENTS

PERCENT_OFF = {"WELCOME": 10, "FIRSTFLUSH": 25}


def apply_coupon(cents, coupon):
    if not coupon:
        return cents
    percent = PERCENT_OFF.get(coupon.upper())
    if percent is None:
        raise ValueError(f"unknown coupon: {coupon}")
    return cents - cents * percent // 100


def order_total(subtotal, coupon=None):
    goods = apply_coupon(subtotal, coupon)
    if goods >= FREE_SHIPPING_FROM_CENTS:
        return goods
    return goods + SHIPPING_CENTS
