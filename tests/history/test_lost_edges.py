import pytest

from tests.harness import edge, layer, node, step, triples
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
    content,
    history,
    respelt,
    reworded,
    unlinked,
    without,
)


def test_the_edges_into_a_changed_file_are_lost_and_restored(repo, old):
    repo.write({"cart.py": FILES["cart.py"] + "\nX = 1\n"})
    vetted = against(repo, old, unlinked(old, (APP, CART), (MAIN, TOTAL), (README, CART)))
    assert history(vetted) == {
        ("lost-edge", "error", f"{APP} -> {CART}"),
        ("lost-edge", "error", f"{MAIN} -> {TOTAL}"),
        ("lost-edge", "warning", f"{README} -> {CART}"),
    }
    assert "missing-import" not in vetted.rules
    assert content(vetted.fixed) == content(old)


@pytest.mark.parametrize("source", [True, False])
def test_an_emptied_edge_list_is_restored(repo, old, source):
    repo.write({"README.md": "# Changed\n"})
    vetted = against(repo, old, old | {"edges": []}, source=source)
    assert vetted.rules["lost-edge"] == len(old["edges"])
    assert content(vetted.fixed) == content(old)


def test_without_source_a_few_edges_are_unverified(repo, old):
    vetted = against(repo, old, unlinked(old, (APP, CART)), source=False)
    assert vetted.rules == {}
    assert any("1 edge" in note for note in vetted.report.notes)


@pytest.mark.parametrize(
    ("change", "pair"),
    [
        ({"app.py": "import cart\n\n\n\ndef main():\n    return cart.total([])\n"}, (APP, TAX)),
        (
            {"app.py": "from cart import total\nimport tax\n\n\ndef main():\n    return 0\n\n\ntotal([])\n"},
            (MAIN, TOTAL),
        ),
        ({"README.md": "# Nothing of carts\n"}, (README, CART)),
        ({"cart.py": FILES["cart.py"].partition("def ship")[0]}, (CART, SHIP)),
        ({"tax.py": None}, (APP, TAX)),
    ],
)
def test_an_edge_that_went_with_its_code_is_no_loss(repo, old, change, pair):
    repo.write(change)
    assert history(against(repo, old, unlinked(old, pair))) == set()


def test_an_edge_from_a_changed_file_is_lost_if_only_its_target_was_analysed_again(repo, old):
    repo.write({"README.md": "# Changed\n", "cart.py": FILES["cart.py"] + "\nX = 1\n"})
    new = reworded(unlinked(old, (README, CART)), "cart.py")
    assert history(against(repo, old, new)) == {("lost-edge", "warning", f"{README} -> {CART}")}
    assert history(against(repo, old, reworded(new, README))) == set()


def test_an_edge_from_a_module_into_a_changed_file_is_lost(repo, old):
    repo.write({"tax.py": "RATE = 0.1\n"})
    new = old | {"nodes": [*old["nodes"], node("module:money")]}
    joined = new | {"edges": [*new["edges"], edge("module:money", "contains", TAX)]}
    assert history(against(repo, joined, new)) == {("lost-edge", "warning", f"module:money -> {TAX}")}


def test_other_code_does_not_hide_a_collapse(repo, old):
    elsewhere = respelt(respelt(old, ".py", "_other.py"), "README", "OTHER")
    assert against(repo, elsewhere, elsewhere | {"edges": []}).rules["lost-edge"] == len(old["edges"])


def test_another_type_or_way_round_is_no_loss(repo, old):
    assert history(against(repo, old, respelt(old, '"documents"', '"related"'))) == set()
    faulty = old | {"edges": [*old["edges"], edge(SHIP, "contains", CART), edge(TAX, "related", TAX)]}
    assert history(against(repo, faulty, old)) == set()


def test_restoring_a_faulty_edge_settles(repo, old):
    faulty = old | {"edges": [*old["edges"], edge(SHIP, "contains", CART), edge(APP, "imports", TAX)]}
    assert sorted(triples(against(repo, faulty, old | {"edges": []}).fixed)) == sorted(triples(old))


def test_a_regeneration_errs_only_for_what_the_code_demands(repo, old):
    new = reworded(unlinked(old, (APP, CART), (MAIN, TOTAL), (README, CART)))
    assert {subject for _, level, subject in history(against(repo, old, new)) if level == "error"} == {
        f"{APP} -> {CART}"
    }


def test_an_edge_in_a_dialect_comes_back_canonical_between_todays_ids(repo, old):
    written = {"from": "file:README.md", "to": CART, "relation": "documents", "xWhy": "it says so"}
    dialect = respelt(unlinked(old, (README, CART)), README, "file:README.md")
    dialect["edges"].append(written)
    fixed = against(repo, dialect, unlinked(old, (README, CART)), select="history").fixed
    assert fixed["edges"][-1] == edge(README, "documents", CART, xWhy="it says so")


def test_a_node_that_remains_gets_back_its_layer_and_step(repo, old):
    new = old | {part: without(old, CART, README)[part] for part in ("layers", "tour")}
    vetted = against(repo, old, new, ignore="tour-order")
    assert vetted.rules["lost-membership"] == 4
    assert {each["id"]: set(each["nodeIds"]) for each in vetted.fixed["layers"]} == {
        each["id"]: set(each["nodeIds"]) for each in old["layers"]
    }
    assert content(vetted.fixed)["tour"] == content(old)["tour"]


def test_emptied_layers_and_tour_come_back_with_a_lost_file(repo, old):
    assert content(against(repo, old, without(old, TAX) | {"layers": [], "tour": []}).fixed) == content(old)


def test_new_layers_and_a_new_tour_are_no_loss(repo, old):
    tour = [step(at, [APP], title=f"New {at}") for at in range(1, 6)]
    assert (
        history(against(repo, old, old | {"layers": [layer("all", [APP, CART, TAX, README])], "tour": tour})) == set()
    )


@pytest.mark.parametrize(
    ("body", "is_lost"),
    [
        ('print("no more cart.total(prices)")', False),
        ("print('see total()', tax.RATE)", False),
        ('print("it\'s", cart.total([]))', True),
        ('print(f"sum: {cart.total([])}")', True),
    ],
)
def test_a_call_that_is_only_quoted_is_no_call(repo, old, body, is_lost):
    repo.write({"app.py": FILES["app.py"].replace("cart.total([tax.RATE])", body)})
    assert bool(history(against(repo, old, unlinked(old, (MAIN, TOTAL))))) == is_lost


def test_calling_a_namesake_after_the_import_went_is_no_loss(repo, old):
    repo.write({"app.py": "import tax\n\n\ndef main(order):\n    return order.total(tax.RATE)\n"})
    assert not history(against(repo, old, unlinked(old, (APP, CART), (MAIN, TOTAL))))


@pytest.mark.parametrize("parts", [("nodes",), ("edges", "layers", "tour")])
def test_a_misspelt_reference_dangles_and_is_no_loss(repo, old, parts):
    new = old | {part: respelt(old[part], f'"{README}"', '"file:README.md"') for part in parts}
    vetted = against(repo, old, new)
    assert vetted.rules["dangling-edge"] == 2
    assert not history(vetted)


def test_the_evidence_for_a_call_is_its_line_within_the_caller(repo, old):
    repo.write({"app.py": "import cart\ncart.total([])\n\n\ndef main():\n    pass\n    cart.total([])"})
    findings = against(repo, old, unlinked(old, (MAIN, TOTAL))).report.findings
    assert [each.evidence.line for each in findings if each.rule == "lost-edge"] == [7]


@pytest.mark.parametrize(
    ("path", "fields", "severity"),
    [("a.py", {}, "error"), ("a.py", {"derivedBy": "graphvet"}, "warning"), ("a.sh", {}, "warning")],
)
def test_losing_an_import_that_graphvet_derived_is_no_error(repo, old, path, fields, severity):
    other = path.replace("a", "b", 1)
    old["project"]["gitCommitHash"] = repo.commit({path: "import b\n" if path == "a.py" else ". ./b.sh\n", other: ""})
    ends = f"file:{path}", f"file:{other}"
    old["nodes"] += map(node, ends)
    old["edges"].append(edge(ends[0], "imports", ends[1], **fields))
    assert history(against(repo, old, unlinked(old, ends))) == {("lost-edge", severity, " -> ".join(ends))}
