"""Copies the example shop to a temporary folder, lets its code move on by one commit, and prints the folder's path."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

REFUND = '''

def refund_card(charge_id):
    """Gives the money of a charge back."""
    httpx.delete(f"{PAYMENT_URL}/{charge_id}", timeout=10).raise_for_status()
'''


def main() -> None:
    shop = Path(tempfile.mkdtemp(prefix="graphvet-")) / "shop"
    shutil.copytree(Path(__file__).resolve().parents[1] / "examples" / "shop", shop)

    def git(*arguments: str) -> str:
        settings = ("-c", "user.name=example", "-c", "user.email=example@example.org", "-c", "commit.gpgSign=false")
        return subprocess.check_output(["git", "-C", shop, *settings, *arguments], text=True).strip()

    def commit(message: str) -> None:
        git("add", "-A")
        git("commit", "-qm", message)

    def edit(path: str, old: str, new: str) -> None:
        (shop / path).write_text((shop / path).read_text("utf-8").replace(old, new), "utf-8")

    git("init", "-q")
    commit("Open the shop")
    edit(".ua/knowledge-graph.json", '"gitCommitHash": ""', f'"gitCommitHash": {json.dumps(git("rev-parse", "HEAD"))}')

    git("mv", "shop/pricing.py", "shop/prices.py")
    edit("shop/checkout.py", "shop.pricing", "shop.prices")
    edit("shop/prices.py", "apply_coupon", "discounted")
    edit("shop/payments.py", 'json()["id"]\n', f'json()["id"]\n{REFUND}')
    edit("shop/payments.py", "charge_card(token, cents):", 'charge_card(token, cents, currency="EUR"):')
    edit("shop/payments.py", '"amount": cents', '"amount": cents, "currency": currency')
    git("rm", "-q", "tests/test_checkout.py")
    commit("Rename, add, change and delete some code")
    print(shop)


if __name__ == "__main__":
    main()
