"""What one customer is about to buy."""

from shop.catalog import find_product


class Cart:
    def __init__(self):
        self.quantities = {}

    def add(self, sku, quantity=1):
        if quantity < 1:
            raise ValueError("quantity must be at least 1")
        product = find_product(sku)
        self.quantities[product] = self.quantities.get(product, 0) + quantity

    def subtotal(self):
        return sum(product.price_cents * quantity for product, quantity in self.quantities.items())
