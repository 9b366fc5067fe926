import pytest

from tests.harness import edge, node, triples
from tests.rules.source.shop import APP, CART, TOTAL, found, reasons


def vet_files(project, files, *pairs, **fields):
    """With a node for each file, and an import edge for each pair."""
    project.write(files)
    edges = [edge(f"file:{source}", "imports", f"file:{target}", **fields) for source, target in pairs]
    return project.vet(*(node(f"file:{path}") for path in files), edges=edges, select="source")


def test_an_invented_import(shop):
    vetted = shop.vet(edges=[edge(CART, "imports", APP)])
    finding = vetted.only("unsupported-import")
    assert (finding.subject, finding.drift, finding.evidence.text) == (f"{CART} -> {APP}", False, "import cart")
    assert (CART, "imports", APP) in triples(vetted.fixed)
    assert (CART, "imports", APP) not in triples(vetted.forced)


def test_a_removed_import_is_drift(shop):
    (finding,) = found(shop.write({"app.py": "\n"}).vet(), "unsupported-import")
    assert finding.drift


@pytest.mark.parametrize(
    "files",
    [
        {"a.ts": "import type { T } from './b';\n", "b.ts": ""},
        {"a.ts": "vi.mock('./b');\n", "b.ts": ""},
        {"a.ts": "import { x } from './lib';\n", "lib/index.ts": "export * from './b';\n", "lib/b.ts": ""},
        {"a.py": "from pkg import x\n", "pkg/__init__.py": "", "pkg/x.py": ""},
        {"a.c": '#include "b.h"\n', "b.h": ""},
        {"go.mod": "module m\n", "a.go": 'package a\nimport "m/p"\n', "p/b.go": "package p\n", "p/c.go": "package p\n"},
    ],
)
def test_an_import_that_the_code_supports_and_that_is_enough(bare, files):
    source = next(path for path in files if path.startswith("a."))
    vetted = vet_files(bare, files, (source, list(files)[-1]))
    assert (vetted.rules, vetted.report.source.claims["imports"].verified) == ({}, 2)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.go": "package p\n", "b.go": "package p\n"}, "visible without an import"),
        ({"a.ts": "import { b as x } from '~/alias';\n", "b.ts": "export const b = 1;"}, "unresolved import"),
        ({"a.js": "require(name);\n", "b.js": "export const b = 1;"}, "the file imports by computed names"),
        ({"a.js": "load('b.js');\n", "b.js": "export const b = 1;"}, "named, but not in an import"),
        ({"a.csproj": "", "b.csproj": ""}, "no parser for the language"),
    ],
)
def test_an_import_that_stays_unverified(bare, files, reason):
    vetted = vet_files(bare, files, tuple(files))
    assert (vetted.rules, reasons(vetted, "imports")) == ({}, {reason: 1})


@pytest.mark.parametrize(
    "files",
    [
        {"a.js": "import Echo from 'echo';\n", "pages/b.js": "export default 1;"},
        {"config/a.js": "require(name);\n", "web/b.js": "export const zed = 1;"},
        {"a.js": "define(['./c'], f);\n", "b.js": "export const zed = 1;", "c.js": ""},
        {"a.js": "skip('x/index.js');\n", "y/index.js": "export {};", "x/index.js": ""},
        {"a.ts": "run();\n", "env.d.ts": "declare const VERSION: string;"},
        {"a.js": "ctx.fill = 1;\n", "b.js": "ctx.fill = 2;\n"},
        {"a.sh": 'source "$ENV/activate"\n', "b.sh": ""},
        {"x/A.cs": "class A {}", "y/B.cs": "class B {}"},
        {"App/A.swift": "class A {}", "AppTests/B.swift": "class B {}"},
    ],
)
def test_a_doubt_excuses_only_the_files_that_it_may_concern(bare, files):
    assert found(vet_files(bare, files, tuple(files)[:2]), "unsupported-import")


@pytest.mark.parametrize(
    "files",
    [
        {"core/a.py": "import_module(f'plugins.{name}')\n", "plugins/csv/b.py": ""},
        {"core/a.py": "import_module(name).setup()\n", "x/y.py": "def setup(): ..."},
        {"a.ts": "import icon from './i.svg';\n", "env.d.ts": "declare module '*.svg';"},
        {"a.js": "import store from 'alias';\n", "lib/Store.js": "export default 1;"},
    ],
)
def test_a_hint_keeps_an_import_unverified(bare, files):
    assert not found(vet_files(bare, files, tuple(files)), "unsupported-import")


@pytest.mark.parametrize(
    "files",
    [
        {"app/core/cfg.py": "import redis\n", "app/core/redis.py": "import redis\n"},
        {"src/a.c": '#include "config.h"\n', "examples/demo/config.h": ""},
        {"src/a.c": '#include "config.h"\n', "win/config.h": "", "config.h.in": ""},
        {"s/a.sh": 'source "$NVM_DIR/nvm.sh"\n', "nvm.sh": ""},
    ],
)
def test_a_namesake_of_an_outside_file_is_not_demanded(bare, files):
    assert not found(vet_files(bare, files), "missing-import")


def test_a_backward_edge_counts_either_way(bare):
    assert vet_files(bare, {"a.py": "import b\n", "b.py": ""}, ("b.py", "a.py"), direction="backward").rules == {}


def test_a_missing_import_is_added_once(shop):
    vetted = vet_files(shop.analyse({"a.py": "\nimport cart\nfrom cart import total\n"}), {"a.py": "\nimport cart\n"})
    (finding,) = found(vetted, "missing-import")
    assert (finding.subject, finding.drift, finding.evidence.line) == (f"file:a.py -> {CART}", False, 2)
    assert vetted.fixed["edges"][-1] == edge("file:a.py", "imports", CART, weight=0.7, derivedBy="graphvet")


def test_a_new_import_is_drift(shop):
    vetted = vet_files(shop.analyse({"a.py": "\n"}), {"a.py": "import cart\n"})
    assert found(vetted, "missing-import")[0].drift


def test_little_is_demanded(bare):
    files = {"a.ts": "export * from './b';\nimport type T from './b';\nimport('./b');\nimport './c';\n", "b.ts": ""}
    assert vet_files(bare.write({"c.ts": ""}), files).rules == {"uncovered-file": 1}


def test_a_package_gets_one_edge_to_the_file_that_is_used(bare):
    files = {
        "go.mod": "module m\n",
        "a.go": 'package a\nimport "m/p"\nvar x = p.Used()\n',
        "p/b.go": "package p\nfunc Other() {}\n",
        "p/c.go": "package p\nfunc Used() {}\n",
    }
    assert vet_files(bare, files).only("missing-import").subject == "file:a.go -> file:p/c.go"


def test_a_language_without_import_edges_is_one_finding(bare):
    vetted = vet_files(bare, {f"m{number}.js": f"import './m{number + 1}';\n" for number in range(20)})
    assert "19 imports" in vetted.only("missing-import").message
    assert sum(each[1] == "imports" for each in triples(vetted.fixed)) == 20


def test_an_edge_with_a_misspelt_id_is_not_also_missing(bare):
    bare.write({"a.py": "import cart\n"})
    bare.vet(node("file:a.py"), edges=[edge("file:a.py", "imports", "cart.py")]).only("dangling-edge")


def vet_call(project, files, caller, callee):
    project.write(files)
    ids = [f"function:{caller}", f"function:{callee}"]
    made = [node(each) for each in ids if each != TOTAL]
    return project.vet(*made, edges=[edge(ids[0], "calls", ids[1])], select="unsupported-call")


def test_a_call_to_what_the_file_never_names(bare):
    vetted = vet_call(bare, {"a.py": "import cart\ndef run():\n    cart.totals()\n"}, "a.py:run", "cart.py:total")
    assert vetted.only("unsupported-call").evidence.line == 2
    assert not any(each[1] == "calls" for each in triples(vetted.forced))


def test_a_call_into_a_file_that_git_ignores_is_not_judged(shop):
    files = {
        ".gitignore": "made.py\n",
        "made.py": "def pay(): ...\n",
        "a.py": "import made\ndef run():\n    made.pay()\n",
    }
    assert reasons(vet_call(shop, files, "a.py:run", "made.py:pay"), "calls") == {"git-ignored file": 1}


def test_a_removed_call_is_drift(shop):
    shop.analyse({"a.py": "def run():\n    total()\n"})
    assert vet_call(shop, {"a.py": "def run(): ...\n"}, "a.py:run", "cart.py:total").only("unsupported-call").drift


@pytest.mark.parametrize(
    ("imported", "body", "callee", "name", "verdict"),
    [
        ("{ pay as p }", "p()", "export function pay() {}", "pay", "verified"),
        ("p", "p()", "export default function pay() {}", "pay", "verified"),
        ("{ p }", "p()", "function pay() {}\nexport { pay as p };", "pay", "verified"),
        ("{ p }", "p()", "function pay() {}\nexport const p = pay;", "pay", "verified"),
        ("{ B }", "new B()", "export class B { constructor() {} }", "constructor", "verified"),
        ("{}", "fetch('/b')", "export function GET() {}", "GET", "unverified"),
        ("{ pay }", "/* pay() */", "export function pay() {}", "pay", "contradicted"),
    ],
)
def test_calls_by_other_names(bare, imported, body, callee, name, verdict):
    files = {"a.ts": f"import {imported} from './b';\nfunction run() {{ {body} }}\n", "b.ts": callee}
    vetted = vet_call(bare, files, "a.ts:run", f"b.ts:{name}")
    assert getattr(vetted.report.source.claims["calls"], verdict) == 1


def test_a_call_from_a_file_is_not_judged(bare):
    assert reasons(bare.vet(edges=[edge(CART, "calls", TOTAL)]), "calls") == {"not between two functions": 1}


@pytest.mark.parametrize(("word", "is_kept"), [("loads", True), ("imports_from", False)])
def test_an_edge_is_not_removed_for_a_type_that_fix_guessed(bare, word, is_kept):
    forced = bare.vet(edges=[edge(CART, word, APP)]).forced
    assert any(each["source"] == CART and each["target"] == APP for each in forced["edges"]) == is_kept


@pytest.mark.parametrize(
    ("caller", "code", "callee", "definition", "verdict"),
    [
        ("A.kt", "fun run(b: B) = b.size\n", "B.java:getSize", "class B { int getSize() { return 1; } }", "unverified"),
        (
            "A.kt",
            "fun run(b: B) = b.depth\n",
            "B.java:getSize",
            "class B { int getSize() { return 1; } }",
            "contradicted",
        ),
        ("a.dart", "import 'b.dart';\nvoid run() { B(); }", "b.dart:dry", "class B { B(); B.dry(); }", "unverified"),
        ("a.dart", "import 'b.dart';\nvoid run() { B.dry(); }", "b.dart:dry", "class B { B.dry(); }", "verified"),
    ],
)
def test_accessors_and_named_constructors(bare, caller, code, callee, definition, verdict):
    vetted = vet_call(bare, {caller: code, callee.partition(":")[0]: definition}, f"{caller}:run", callee)
    assert getattr(vetted.report.source.claims["calls"], verdict) == 1


def test_a_verdict_of_an_earlier_run_does_not_outlive_a_change_in_a_third_file(bare):
    files = {
        "a.py": "from hub import pay\ndef run():\n    pay()\n",
        "b.py": "def pay(): ...\n",
        "c.py": "def pay(): ...\n",
    }
    for module, rules in (("b", {}), ("b", {}), ("c", {"unsupported-call": 1})):
        vetted = vet_call(bare, files | {"hub.py": f"from {module} import pay\n"}, "a.py:run", "b.py:pay")
        assert vetted.rules == rules
