"""Projects whose pages the tests look at."""

import json
import shutil

import graphvet
from tests.code.projects import GRAPH, Project
from tests.harness import EXAMPLE, encode, graph, node
from tests.output.support import with_code

NEW_CHARGE = """def charge_card(token, cents, currency):
    payment = {"token": token, "amount": cents, "currency": currency}
    for attempt in range(3):
        response = httpx.post(PAYMENT_URL, json=payment, timeout=10 * (attempt + 1))
        if response.status_code == 402:
            raise CardDeclined(response.json()["reason"])
        if response.is_success:
            return response.json()["id"]
    response.raise_for_status()
"""


def stale_shop(root):
    """The example a commit later: lines shifted, a function rewritten, one deleted, a file deleted and one added."""
    shutil.copytree(EXAMPLE, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("flawed-graph.json"))
    project = Project(root)
    project.git("init", "-q")
    project.write({".git/info/exclude": ".ua\n"})
    value = json.loads((root / GRAPH).read_bytes())
    value["project"]["gitCommitHash"] = project.commit({})
    project.write({GRAPH: encode(value)})
    text = {
        name: (root / "shop" / f"{name}.py").read_text(encoding="utf-8") for name in ("pricing", "payments", "catalog")
    }
    (root / "web/money.ts").unlink()
    project.commit(
        {
            "shop/pricing.py": "# Amounts are in cents.\n" * 6 + text["pricing"],
            "shop/payments.py": text["payments"].partition("def charge_card")[0] + NEW_CHARGE,
            "shop/catalog.py": text["catalog"].partition("def find_product")[0],
            "shop/refunds.py": "def refund(order):\n    return order\n",
        }
    )
    return root


def with_its_code(root):
    report = with_code(root / GRAPH, root)
    report.path, report.target = GRAPH, ""
    return report


def wide_tree():
    """Directories three deep, of uneven sizes. Only the files of `p2/d1/` have errors."""
    paths = [f"p{a}/d{b}/e{c}/f{n}.py" for a in range(5) for b in range(4) for c in range(2) for n in range(2 + 3 * a)]
    nodes = [node(f"file:{path}", complexity="?" if path.startswith("p2/d1/") else "simple") for path in paths]
    return graphvet.check(encode(graph(*nodes)), select="invalid-value")


def tile(page, path):
    return page.locator(f'.tile[aria-label^="{path}:"]')
