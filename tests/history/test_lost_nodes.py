import pytest

from tests.harness import edge, layer, node, triples
from tests.history.support import (
    APP,
    CART,
    FILES,
    MAIN,
    README,
    SHIP,
    TAX,
    TOTAL,
    against,
    by_id,
    content,
    history,
    respelt,
    reworded,
    without,
)

TWO_CLASSES = "class A:\n    def run(self):\n        pass\n" + "\n" * 9 + "class B:\n    def run(self):\n        pass\n"


def test_an_unchanged_graph_has_no_finding(repo, old):
    assert against(repo, old, old).rules == {}


def test_a_dropped_file_is_one_finding_per_node_and_comes_back_whole(repo, old):
    vetted = against(repo, old, without(old, CART, TOTAL, SHIP), ignore="quality")
    assert vetted.rules == {"lost-node": 3}
    assert history(vetted) == {("lost-node", "error", each) for each in (CART, TOTAL, SHIP)}
    assert content(vetted.fixed) == content(old)


def test_a_lost_file_is_uncovered_when_the_history_rule_is_off(repo, old):
    assert against(repo, old, without(old, TAX), ignore="quality,lost-node").rules == {"uncovered-file": 1}


def test_a_symbol_comes_back_at_todays_lines(repo, old):
    repo.write({"cart.py": "\n\n" + FILES["cart.py"]})
    restored = by_id(against(repo, old, without(old, SHIP), select="lost-node").fixed)[SHIP]
    assert restored == by_id(old)[SHIP] | {"lineRange": [7, 18]}


def test_newer_content_is_never_overwritten(repo, old):
    new = reworded(without(old, SHIP), "cart.py")
    fixed = by_id(against(repo, old, new).fixed)
    assert fixed == by_id(new) | {SHIP: by_id(old)[SHIP]}


@pytest.mark.parametrize(
    ("change", "gone"),
    [
        ({"tax.py": None}, [TAX]),
        ({"cart.py": FILES["cart.py"].partition("def ship")[0]}, [SHIP]),
        ({"cart.py": FILES["cart.py"].replace("def ship", "# ship\ndef send")}, [SHIP]),
        ({".understandignore": "tax.py\n"}, [TAX]),
    ],
)
def test_what_went_with_its_code_is_no_loss(repo, old, change, gone):
    repo.write(change)
    assert history(against(repo, old, without(old, *gone))) == set()


@pytest.mark.parametrize(
    ("before", "after"), [("function:", "func:"), (":ship", ":Cart.ship"), (README, "file:README.md")]
)
def test_another_id_is_no_loss(repo, old, before, after):
    assert history(against(repo, old, reworded(respelt(old, before, after)))) == set()


def test_a_renamed_file_is_no_loss_and_its_lost_symbol_follows_it(repo, old):
    repo.commit({"cart.py": None, "basket.py": FILES["cart.py"]})
    assert history(against(repo, old, respelt(old, "cart.py", "basket.py"))) == set()
    vetted = against(repo, old, respelt(without(old, SHIP), "cart.py", "basket.py"))
    assert history(vetted) == {("lost-node", "error", "function:basket.py:ship")}
    assert by_id(vetted.fixed)["function:basket.py:ship"]["filePath"] == "basket.py"
    assert ("file:basket.py", "contains", "function:basket.py:ship") in triples(vetted.fixed)


def test_a_new_file_with_the_same_summary_hides_no_loss(repo, old):
    repo.write({"fee.py": "FEE = 1\n"})
    assert ("lost-node", "error", TAX) in history(against(repo, old, respelt(old, "tax.py", "fee.py")))


def test_a_regeneration_may_choose_symbols_but_not_files(repo, old):
    vetted = against(repo, old, reworded(without(old, SHIP, TAX)))
    assert history(vetted) == {("lost-node", "warning", SHIP), ("lost-node", "error", TAX)}
    assert any("regeneration" in note for note in vetted.report.notes)


def test_a_new_analysis_of_one_file_may_leave_out_a_short_symbol(repo, old):
    repo.write({"cart.py": FILES["cart.py"] + "\nX = 1\n"})
    found = history(against(repo, old, reworded(without(old, SHIP, TOTAL), "cart.py")))
    assert found == {("lost-node", "error", SHIP), ("lost-node", "warning", TOTAL)}


def test_methods_of_one_name_are_told_apart(repo, old):
    old["project"]["gitCommitHash"] = repo.commit({"tax.py": TWO_CLASSES})
    first, second = "function:tax.py:run", "function:tax.py:run:14"
    old["nodes"] += [node(first, lineRange=[2, 3]), node(second, name="run", lineRange=[14, 15])]
    repo.write({"tax.py": "\n" * 12 + TWO_CLASSES})
    assert by_id(against(repo, old, without(old, second), select="history").fixed)[second]["lineRange"] == [26, 27]
    repo.write({"tax.py": TWO_CLASSES.partition("class B")[0]})
    assert history(against(repo, without(old, first), without(old, first, second))) == set()


def test_a_file_out_of_scope_is_never_missed(repo, old):
    lock = "config:yarn.lock"
    larger = old | {"nodes": [*old["nodes"], node(lock)], "edges": [*old["edges"], edge(lock, "configures", APP)]}
    assert history(against(repo, larger, old)) == set()
    repo.write({"yarn.lock": "# locked\n"})
    assert history(against(repo, larger, old)) == set()


def test_deleting_a_file_that_has_a_copy_is_no_move(repo, old):
    repo.commit({"backup/tax.py": FILES["tax.py"]})
    repo.write({"tax.py": None})
    assert history(against(repo, old, without(old, TAX))) == set()


def test_a_leftover_under_an_older_path_hides_no_loss(repo, old):
    repo.commit({"cart.py": None, "basket.py": FILES["cart.py"]})
    moved = old | {"nodes": [*old["nodes"], node("file:basket.py")]}
    assert history(against(repo, moved, old, select="history")) == {("lost-node", "error", "file:basket.py")}


def test_a_merged_duplicate_is_no_loss(repo, old):
    doubled = old | {"nodes": [*old["nodes"], node("file:README.md"), node("class:cart.py:ship")]}
    assert history(against(repo, doubled, old)) == set()


def test_a_node_in_a_dialect_comes_back_canonical_with_all_it_said(repo, old):
    written = {"id": TAX, "type": "ledger", "label": "tax.py", "description": "Rates.", "path": "tax.py", "xOwn": [1]}
    dialect = old | {"nodes": [written if each["id"] == TAX else each for each in old["nodes"]]}
    restored = by_id(against(repo, dialect, without(old, TAX), select="history").fixed)[TAX]
    assert restored == node(
        TAX, summary="Rates.", tags=["untagged"], complexity="moderate", originalType="ledger", xOwn=[1]
    )


def test_a_concept_is_lost_only_while_its_code_stands(repo, old):
    joined = old | {
        "nodes": [*old["nodes"], node("concept:vat")],
        "edges": [*old["edges"], edge(TAX, "related", "concept:vat")],
    }
    assert history(against(repo, joined, old)) == {("lost-node", "warning", "concept:vat")}
    repo.write({"tax.py": None})
    assert history(against(repo, joined, without(old, TAX))) == set()


def test_an_edge_that_the_code_dropped_does_not_come_back_with_its_node(repo, old):
    repo.write({"app.py": "import cart\n\n\n\ndef main():\n    return cart.total([])\n"})
    fixed = against(repo, old, without(old, TAX)).fixed
    assert TAX in by_id(fixed)
    assert (APP, "imports", TAX) not in triples(fixed)


def test_a_file_goes_to_the_layer_that_took_over_from_its_own(repo, old):
    new = without(old, README) | {"layers": [layer("all", [APP, CART, TAX])]}
    assert against(repo, old, new).fixed["layers"] == [layer("all", [APP, CART, TAX, README])]


def test_a_file_that_had_no_layer_needs_a_guess_and_holds_up_no_other(repo, old):
    old["layers"].pop()
    vetted = against(repo, old, without(old, TAX, MAIN))
    assert (TAX in by_id(vetted.fixed), MAIN in by_id(vetted.fixed)) == (False, True)
    assert (APP, "imports", TAX) in triples(vetted.forced)
    assert vetted.unsafe.approved


def test_a_part_that_had_no_layer_takes_that_of_its_file(repo, old):
    table = "table:tax.py:rates"
    fixed = against(repo, old | {"nodes": [*old["nodes"], node(table)]}, old).fixed
    assert fixed["layers"][-1] == layer("tax", [TAX, table])


def test_a_step_returns_to_its_place_in_a_renumbered_tour(repo, old):
    new = without(old, TAX)
    new["tour"][-1]["order"] = 4
    tour = sorted(against(repo, old, new).fixed["tour"], key=lambda each: each["order"])
    assert [(each["order"], each["title"]) for each in tour] == [(each["order"], each["title"]) for each in old["tour"]]


def test_without_source_only_a_collapse_is_reported(repo, old):
    extra = [node(f"file:lib/{name}.py") for name in "abc"]
    larger = old | {"nodes": old["nodes"] + extra}
    vetted = against(repo, larger, without(old, SHIP), source=False)
    assert history(vetted) == {("lost-node", "error", each["id"]) for each in extra}
    assert any("unverified" in note and "1 node" in note for note in vetted.report.notes)
    assert "file:lib/a.py" in by_id(vetted.forced).keys() - by_id(vetted.fixed).keys()
    assert history(against(repo, larger, reworded(respelt(larger, "lib/", "core/")), source=False)) == set()
