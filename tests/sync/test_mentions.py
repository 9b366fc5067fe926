"""The rule `stale-mention`."""

import pytest

import graphvet
from tests.sync.support import APP, function, shop_graph

FILES = {"lib/old/rates.py": "FLAT_RATE = 1\n" + function("load_rates") + function("audit")}
GONE = {"lib/old/rates.py": None}


def with_summary(summary):
    value = shop_graph()
    value["nodes"][0]["summary"] = summary
    return value


def findings(shop):
    return graphvet.check(shop.root, select=["stale-mention"]).findings


@pytest.mark.parametrize(
    ("summary", "name"),
    [
        ("Starts the shop, and calls load_rates.", "load_rates"),
        ("\u8c03\u7528load_rates\u51fd\u6570", "load_rates"),
        ("Reads rates.FLAT_RATE first.", "FLAT_RATE"),
        ("Runs `audit` at night.", "audit"),
        ("Runs audit() at night.", "audit"),
        ("Gets its numbers from rates.py.", "rates.py"),
        ("Gets its numbers from ./lib/old/rates.py, as before.", "lib/old/rates.py"),
        ("Uses what lies in lib/old/ for that.", "lib/old/"),
    ],
)
def test_a_name_that_the_project_had_is_reported(shop, summary, name):
    assert not findings(shop.start(FILES, with_summary(summary)))
    shop.git("rm", "-q", *GONE)
    shop.commit({"CHANGES.md": f"Removed {name}.\n", "note.py": f"# Once there was {name}.\n"})
    (finding,) = findings(shop)
    assert (finding.subject, finding.severity, finding.drift) == (APP, "warning", True)
    assert f"names '{name}', which" in finding.message


@pytest.mark.parametrize(
    ("summary", "files"),
    [
        ("Calls fetch_prices from prices.py, with Node.js.", {}),
        ("Keeps an audit of the rates.", {}),
        ("Calls load_rates.", {"new.py": "from vendor import load_rates\n"}),
        ("Gets its numbers from rates.py.", {"lib/rates.py": "X = 1\n"}),
    ],
    ids=["never there", "a plain word", "still used", "moved"],
)
def test_other_names_are_not(shop, summary, files):
    shop.start(FILES, with_summary(summary)).commit(GONE | files)
    assert not findings(shop)


def test_a_tour_step_stays_pending_through_later_syncs_until_the_name_returns(shop):
    value = shop_graph()
    value["tour"][0]["description"] = "It all starts in load_rates."
    shop.start(FILES, value).commit(GONE)
    assert [finding.subject for finding in findings(shop)] == ["Stop 1"]
    assert shop.sync().pending == ["tour:stop-1"]
    assert shop.change({"lib/tax.py": "\n" + function("levy")}).pending == ["tour:stop-1"]
    assert "tour:stop-1" not in shop.change(FILES).pending
