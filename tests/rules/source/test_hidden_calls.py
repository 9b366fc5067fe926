"""Macros, prototypes, mixins and their like never make a true call look false."""

import pytest

from tests.rules.source.test_edges import vet_call

HEADER = {"b.h": "void pay(void);\n", "b.c": '#include "b.h"\nvoid pay(void) {}\n'}
RUN_PAYS = '#include "b.h"\nvoid run(void) { pay(); }\n'
CLASS = {
    "b.h": "struct Till {\n  Till();\n  void pay();\n};\n",
    "b.cpp": '#include "b.h"\nTill::Till() { pay(); }\nvoid Till::pay() {}\n',
    "a.cpp": '#include "b.h"\nvoid run() { Till till{}; }\n',
}
CASES = {
    "C definition": (HEADER | {"a.c": RUN_PAYS}, "b.c:pay", "verified"),
    "C prototype": (HEADER | {"a.c": RUN_PAYS}, "b.h:pay", "verified"),
    "C other build": (HEADER | {"a.c": RUN_PAYS, "win.c": "void pay(void) {}\n"}, "win.c:pay", "unverified"),
    "C static": (HEADER | {"a.c": RUN_PAYS, "c.c": "static void pay(void) {}\n"}, "c.c:pay", "contradicted"),
    "C macro": (HEADER | {"a.c": "#define GO() pay()\nvoid run(void) { GO(); }\n"}, "b.c:pay", "unverified"),
    "C neighbour": (HEADER | {"a.c": "void run(void) {}\nvoid go(void) { pay(); }\n"}, "b.c:pay", "contradicted"),
    "C++ constructor": (CLASS, "b.cpp:Till", "verified"),
    "C++ through a constructor": (CLASS, "b.cpp:pay", "unverified"),
    "C++ temporary": (CLASS | {"a.cpp": '#include "b.h"\nTill run() { return Till{}; }\n'}, "b.cpp:Till", "verified"),
    "Rust macro": (
        {"a.rs": "macro_rules! go { () => { pay() } }\nfn pay() {}\nfn run() { go!(); }\n"},
        "a.rs:pay",
        "unverified",
    ),
    "Rust neighbour": ({"a.rs": "fn pay() {}\nfn run() {}\nfn go() { pay() }\n"}, "a.rs:pay", "contradicted"),
    "Rust dispatch": (
        {
            "a.rs": "trait T { fn pay(&self); }\nstruct S;\nfn run(t: &dyn T) { t.pay() }\n",
            "b.rs": "impl T for S { fn pay(&self) {} }\n",
        },
        "b.rs:pay",
        "unverified",
    ),
    "PHP letter case": ({"a.php": "<?php\nfunction pay() {}\nfunction run() { Pay(); }\n"}, "a.php:pay", "unverified"),
    "PHP computed name": (
        {"a.php": "<?php class A {\nfunction pay() {}\nfunction run($m) { $this->$m(); }\n}\n"},
        "a.php:pay",
        "unverified",
    ),
    "Ruby hook": (
        {"a.rb": "class A\n  before_action :pay\n  def run; end\n  def pay; end\nend\n"},
        "a.rb:pay",
        "unverified",
    ),
    "Ruby neighbour": (
        {"a.rb": "class A\n  def run; end\n  def go; pay; end\n  def pay; end\nend\n"},
        "a.rb:pay",
        "contradicted",
    ),
    "shell computed name": ({"a.sh": 'do_pay() { :; }\nrun() {\n  "do_$1"\n}\n'}, "a.sh:do_pay", "unverified"),
}


@pytest.mark.parametrize(("files", "callee", "verdict"), CASES.values(), ids=CASES)
def test_the_verdict_on_a_call(bare, files, callee, verdict):
    caller = next(path for path in files if path.startswith("a."))
    vetted = vet_call(bare, files, f"{caller}:run", callee)
    assert getattr(vetted.report.source.claims["calls"], verdict) == 1
