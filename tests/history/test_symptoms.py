from tests.harness import node
from tests.history.support import APP, SHIP, TAX, against, content, unlinked, without


def test_only_an_orphan_that_the_loss_left_goes_unreported(repo, old):
    old["nodes"].append(node("concept:alone"))
    findings = against(repo, old, unlinked(old, (APP, TAX))).report.findings
    assert {(each.rule, each.subject) for each in findings} == {
        ("lost-edge", f"{APP} -> {TAX}"),
        ("orphan-node", "concept:alone"),
    }


def test_a_gap_in_the_tour_is_filled_and_not_renumbered(repo, old):
    vetted = against(repo, old, without(old, TAX))
    assert vetted.rules == {"lost-node": 1}
    assert content(vetted.fixed) == content(old)


def test_an_emptied_step_is_no_further_finding(repo, old):
    new = old | {"tour": [*old["tour"][:-1], old["tour"][-1] | {"nodeIds": []}]}
    assert against(repo, old, new).only("lost-membership").subject == SHIP
