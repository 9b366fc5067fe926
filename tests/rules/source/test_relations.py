"""Edges about bases, exports, members and tests, and the links of a wiki."""

import pytest

from tests.harness import edge, node, triples, vet

FILES = {
    "base.ts": "export class Base {\n  save() {}\n}\nexport interface Payer {\n  pay(): void\n}\n",
    "other.ts": "export class Base {\n  load() {}\n}\n",
    "shop.ts": """import { Base, type Payer } from './base'
export class Shop extends Base implements Payer {
  pay() {}
}
export class Outlet extends Shop {}
export class Till {
  pay() {}
}
class Bus {}
export const bus = new Bus()
function hidden() {}
function wrapped() {}
export default connect(wrapped)
""",
    "index.ts": "export { Shop } from './shop'\n",
    "script.js": "function global() {}\n",
    "old.js": "function listed() {}\nfunction kept() {}\nmodule.exports = { listed }\n",
    "broken.ts": "export class Broken extends {{ \n",
    "a.test.ts": "import { Shop } from './shop'\n",
    "browser.test.ts": "page.goto('/')\n",
    "a.cpp": "static void own() {}\nnamespace {\nvoid unnamed() {}\n}\n",
    "go.mod": "module m\n",
    "m.go": "package m\ntype Payer interface { Pay() }\ntype Card struct{}\ntype Coin struct{}\nfunc low() {}\n",
    "pay.go": "package m\nfunc (c *Card) Pay() {}\n",
}
CLAIMS = """
class:shop.ts:Shop inherits class:base.ts:Base verified
class:shop.ts:Outlet inherits class:base.ts:Base verified
class:shop.ts:Shop implements class:base.ts:Payer verified
class:shop.ts:Shop inherits class:other.ts:Base contradicted
class:base.ts:Base inherits class:shop.ts:Outlet contradicted
class:shop.ts:Till implements class:base.ts:Payer unverified
class:broken.ts:Broken inherits class:base.ts:Base unverified
class:m.go:Card implements class:m.go:Payer verified
class:m.go:Coin implements class:m.go:Payer contradicted
file:shop.ts exports class:shop.ts:Shop verified
file:index.ts exports class:shop.ts:Shop verified
file:old.js exports function:old.js:listed verified
file:old.js exports function:old.js:kept contradicted
file:shop.ts exports function:shop.ts:hidden contradicted
file:other.ts exports class:shop.ts:Till contradicted
file:shop.ts exports function:shop.ts:wrapped unverified
file:shop.ts exports class:shop.ts:Bus unverified
file:script.js exports function:script.js:global unverified
file:a.cpp exports function:a.cpp:own contradicted
file:a.cpp exports function:a.cpp:unnamed unverified
class:base.ts:Base contains function:base.ts:save verified
class:m.go:Card contains function:pay.go:Pay verified
class:m.go:Coin contains function:pay.go:Pay contradicted
class:shop.ts:Shop contains function:base.ts:save unverified
file:other.ts contains function:shop.ts:hidden contradicted
file:shop.ts tested_by file:a.test.ts verified
file:base.ts tested_by file:a.test.ts unverified
file:other.ts tested_by file:browser.test.ts unverified
file:other.ts tested_by file:a.test.ts contradicted
"""


@pytest.mark.parametrize("claim", CLAIMS.strip().split("\n"))
def test_a_relation(bare, claim):
    source, edge_type, target, verdict = claim.split()
    bare.write(FILES)
    vetted = bare.vet(node(source), node(target), edges=[edge(source, edge_type, target)], select="unsupported-edge")
    own = verdict == "verified"  # the graph's own `contains` edge
    assert getattr(vetted.report.source.claims["relations"], verdict) == own + 1
    assert vetted.rules == ({"unsupported-edge": 1} if verdict == "contradicted" else {})
    assert ((source, edge_type, target) in triples(vetted.forced)) == (verdict != "contradicted")


@pytest.mark.parametrize(
    ("text", "is_missing"),
    [
        ("See [[Soil]].", True),
        ("See [[soil#Kinds|the soil]].", True),
        ("See [the soil](topics/soil.md).", True),
        ("See [[clay]] and [the soil](https://example.com/topics/soil.md).", False),
        ("```\n[[soil]]\n```", False),
    ],
)
def test_a_link_between_pages(bare, text, is_missing):
    pages = ["article:seeds.md", "article:topics/soil.md"]
    bare.write({"seeds.md": f"{text}\n", "topics/soil.md": "Soil.\n"})
    vetted = vet(bare.graph(*map(node, pages), kind="knowledge"), root=bare.root, select="missing-link")
    assert vetted.rules == ({"missing-link": 1} if is_missing else {})
    assert ((pages[0], "related", pages[1]) in triples(vetted.fixed)) == is_missing
