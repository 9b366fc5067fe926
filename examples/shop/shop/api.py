"""The HTTP routes."""

from flask import Flask, request

from shop.cart import Cart
from shop.catalog import PRODUCTS
from shop.checkout import place_order
from shop.payments import CardDeclined

app = Flask(__name__)


@app.get("/products")
def list_products():
    return [{"sku": item.sku, "title": item.title, "priceCents": item.price_cents} for item in PRODUCTS]


@app.post("/orders")
def create_order():
    body = request.get_json()
    cart = Cart()
    try:
        for sku, quantity in body["items"].items():
            cart.add(sku, quantity)
        return place_order(cart, body["token"], body.get("coupon")), 201
    except CardDeclined as declined:
        return {"error": str(declined)}, 402
    except ValueError as problem:
        return {"error": str(problem)}, 400
