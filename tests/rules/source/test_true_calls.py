"""Calls that are true, though they are not plain to see. None may be contradicted."""

import pytest

from tests.rules.source.test_edges import vet_call

PAY = "export function pay() {}"
TYPESCRIPT = {
    "a renamed import in the function between": (
        "import { pay as p } from './b'\nfunction go() { p() }\nfunction run() { go() }",
        PAY,
        "pay",
    ),
    "a table of handlers": ("import { pay } from './b'\nconst all = { pay }\nfunction run(k) { all[k]() }", PAY, "pay"),
    "a computed member of a module": ("import * as b from './b'\nfunction run(k) { b[k]() }", PAY, "pay"),
    "a computed method": (
        "import { B } from './b'\nfunction run(k) { new B()[k]() }",
        "export class B { pay() {} }",
        "pay",
    ),
    "a renamed callback": ("import { pay as p } from './b'\nrun(p)\nfunction run(then) { then() }", PAY, "pay"),
    "a lazy component": (
        "const P = lazy(() => import('./b'))\nfunction run() { return <P /> }",
        "export default function pay() {}",
        "pay",
    ),
    "a wrapped component": (
        "import P from './b'\nfunction run() { return <P /> }",
        "function pay() {}\nexport default connect(state)(pay)",
        "pay",
    ),
    "a default export by that name": (
        "import p from './b'\nfunction run() { p() }",
        "export default function pay() {}",
        "default",
    ),
    "a second name": (
        "import { p } from './b'\nfunction run() { p() }",
        "function pay() {}\nexport const p = pay",
        "p",
    ),
    "a store's action": (
        "import { useShop } from './b'\nfunction run() { const go = useShop((s) => s.pay); go() }",
        "export const useShop = create(() => ({ pay() {} }))",
        "pay",
    ),
    "a renamed member of an unknown object": (
        "function run(shop) { const { pay: p } = shop; p() }",
        "export const shop = { pay() {} }",
        "pay",
    ),
    "a property of a library's type": (
        "import type { Shop } from 'node:shop'\nfunction run(shop: Shop) { shop.pay() }",
        "export const pay = () => {}\nexport const shop = { pay }",
        "pay",
    ),
    "a conversion": (
        "import { B } from './b'\nfunction run() { return `${new B()}` }",
        "export class B { toString() {} }",
        "toString",
    ),
    "a field's first value": (
        "import { B } from './b'\nfunction run() { new B() }",
        "function pay() {}\nexport class B {\n  paid = pay()\n}",
        "pay",
    ),
}
PYTHON = {
    "a renamed import in the function between": (
        "from b import pay as p\ndef go():\n    p()\ndef run():\n    go()\n",
        "def pay(): ...\n",
        "pay",
    ),
    "a decorator": ("from b import pay\n@pay\ndef run(): ...\n", "def pay(f): ...\n", "pay"),
    "a fixture": ("def run(pay):\n    assert pay\n", "@fixture\ndef pay(): ...\n", "pay"),
    "a global by its name": ("from b import *\ndef run(name):\n    globals()[name]()\n", "def pay(): ...\n", "pay"),
    "a dependency": ("from b import pay\ndef run(paid=Depends(pay)): ...\n", "def pay(): ...\n", "pay"),
    "a fallback import": (
        "try:\n    from fast import pay\nexcept ImportError:\n    from b import pay\ndef run():\n    pay()\n",
        "def pay(): ...\n",
        "pay",
    ),
    "a task": ("from b import pay\ndef run():\n    pay.delay()\n", "@task\ndef pay(): ...\n", "pay"),
}
CASES = {
    f"{title}, {end}": (end, *case) for end, all in (("tsx", TYPESCRIPT), ("py", PYTHON)) for title, case in all.items()
}


@pytest.mark.parametrize(("extension", "caller", "callee", "name"), CASES.values(), ids=CASES)
def test_a_true_call(bare, extension, caller, callee, name):
    files = {f"a.{extension}": caller, f"b.{extension}": callee}
    calls = vet_call(bare, files, f"a.{extension}:run", f"b.{extension}:{name}").report.source.claims["calls"]
    assert (calls.contradicted, calls.verified + calls.unverified) == (0, 1)
