"""What the shop sells."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Product:
    sku: str
    title: str
    price_cents: int


PRODUCTS = [
    Product("sencha", "Sencha, 100 g", 890),
    Product("assam", "Assam, 250 g", 1250),
    Product("kettle", "Enamel kettle", 4500),
]


def find_product(sku):
    for product in PRODUCTS:
        if product.sku == sku:
            return product
    raise ValueError(f"no such product: {sku}")
