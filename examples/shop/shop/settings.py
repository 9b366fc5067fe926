"""Values that differ between a laptop and production."""

import os

DATABASE = os.environ.get("SHOP_DATABASE", "shop.db")
PAYMENT_URL = os.environ.get("SHOP_PAYMENT_URL", "https://payments.example/charges")
SHIPPING_CENTS = 490
FREE_SHIPPING_FROM_CENTS = 4000
