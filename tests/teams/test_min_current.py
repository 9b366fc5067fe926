"""`min-current`: rejecting a graph that the code has left behind."""

import json

import pytest

import graphvet
from graphvet.output.formats import FORMATS
from tests.code.projects import GRAPH
from tests.harness import encode
from tests.history.support import FILES, shop


@pytest.fixture
def behind(repo):
    """Six of its seven nodes are current, and all its findings are warnings."""
    repo.commit({GRAPH: encode(shop(repo.commit(FILES)))})
    repo.commit({"tax.py": None})
    return repo


@pytest.mark.parametrize(("percent", "is_approved"), [(0, True), (85.7, True), (" 85,8 % ", False), ("100", False)])
def test_the_threshold(behind, percent, is_approved):
    assert graphvet.check(behind.root, min_current=percent).approved == is_approved
    assert graphvet.check(behind.root, config={"min-current": percent}).approved == is_approved


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_says_why(behind, name):
    done = behind.graphvet("--min-current", "90", "--format", name)
    assert done.returncode == 1
    assert "of its nodes are current, and min-current is 90" in done.stdout
    assert name != "github" or done.stdout.startswith("::error")
    assert name != "json" or json.loads(done.stdout)["graphs"][0]["belowMinCurrent"]
    assert name != "sarif" or json.loads(done.stdout)["runs"][0]["invocations"][0]["executionSuccessful"]


def test_nothing_hides_it_but_the_flag_outranks_the_config(behind, tmp_path):
    behind.commit({"graphvet.toml": "min-current = 90\n"})
    baseline = tmp_path / "baseline.json"
    for options in ({"write_baseline": baseline}, {"baseline": baseline}, {"since": "HEAD"}, {"select": "schema"}):
        report = graphvet.check(behind.root, **options)
        assert (report.approved, report.findings) == (False, [])
    assert graphvet.check(behind.root, min_current=0).approved
    assert "min-current was not applied" in graphvet.check(behind.root, source=False).notes[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["0.9"], "ambiguous: write 90, or '0.9%'"),
        *(([each], "from 0 to 100") for each in ("101", "nan", "", "-5")),
        (["90", "--no-source"], "the code must be read"),
    ],
)
def test_what_is_refused(repo, arguments, message):
    done = repo.graphvet("--min-current", *arguments)
    assert done.returncode == 2
    assert message in done.stderr
