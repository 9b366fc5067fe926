"""The card processor."""

import httpx

from shop.settings import PAYMENT_URL


class CardDeclined(Exception):
    """The processor refused the charge."""


def charge_card(token, cents):
    response = httpx.post(PAYMENT_URL, json={"token": token, "amount": cents}, timeout=10)
    if response.status_code == 402:
        raise CardDeclined(response.json()["reason"])
    response.raise_for_status()
    return response.json()["id"]
