"""The review beside a config file and a baseline."""

import json

import pytest

from tests.harness import edge
from tests.llm.server import SUPPORTED, error, verdict


@pytest.fixture
def broken(small):
    small.graph["edges"].append(edge("file:pay.py", "related", "file:nowhere.py"))
    return small


@pytest.mark.parametrize(
    "config",
    ['ignore = ["integrity"]', 'severity = {dangling-edge = "warning"}', 'severity = {dangling-edge = "off"}'],
)
def test_no_config_lifts_the_block(broken, server, config):
    broken.write("graphvet.toml", config)
    run = broken.check(*server.options())
    assert (run.graph["approved"], run.code, run.review["status"], server.requests) == (True, 2, "skipped", [])


def test_no_baseline_lifts_the_block(broken, server, tmp_path):
    baseline = str(tmp_path / "baseline.json")
    broken.check("--write-baseline", baseline)
    run = broken.check(*server.options(), "--baseline", baseline)
    assert (run.graph["approved"], run.code, run.review["status"], server.requests) == (True, 2, "skipped", [])


def test_a_baseline_accepts_the_findings_of_a_review(small, server, tmp_path):
    baseline = str(tmp_path / "baseline.json")
    server.respond = lambda _: verdict("contradicted", "def pay(card):")
    assert small.check(*server.options()).reviewed
    small.check(*server.options(), "--write-baseline", baseline)
    assert small.check(*server.options(), "--baseline", baseline, "--strict").code == 0


@pytest.mark.parametrize("key", ["llm-base-url", "llm-command"])
def test_a_config_cannot_say_where_code_goes(small, server, key):
    small.write("graphvet.toml", f'{key} = "{server.url}/v1"')
    assert (small.check("--review").code, server.requests) == (2, [])


@pytest.mark.parametrize("format_name", ["text", "concise", "json", "sarif", "github", "markdown", "html"])
def test_every_format_tells_of_a_failed_review(small, server, format_name):
    server.respond = lambda _: error(401, "who?")
    run = small.check(*server.options(), format=format_name)
    assert run.code == 2
    assert "Review FAILED" in run.out


@pytest.mark.parametrize("fault", ["failed", "skipped"])
@pytest.mark.parametrize(
    ("format_name", "said"),
    [
        ("concise", "edges); review {}\n"),
        ("github", "::error title=graphvet::"),
        ("markdown", "## graphvet: approved; review {}\n\n### ❗"),
        ("html", 'class="verdict rejected">Review {}<'),
        ("sarif", '"executionSuccessful": false'),
    ],
)
def test_no_verdict_looks_clean_without_its_review(broken, server, format_name, said, fault):
    if fault == "failed":
        broken.graph["edges"][-1]["target"] = "file:pay.py"
    server.respond = lambda _: error(401, "who?")
    run = broken.check(*server.options(), "--ignore", "dangling-edge", format=format_name)
    assert run.code == 2
    assert said.format(fault) in run.out


def test_a_review_that_a_rejected_graph_skips_is_no_fault_of_the_run(broken, server):
    run = broken.check(*server.options(), format="sarif")
    assert (run.code, json.loads(run.out)["runs"][0]["invocations"][0]["executionSuccessful"]) == (1, True)


def test_only_a_complete_review_makes_its_baseline_entries_stale(small, server, tmp_path):
    baseline = tmp_path / "baseline.json"
    server.respond = lambda _: verdict("contradicted", "RATE = 0.2  # value added")
    small.check(*server.options(), "--write-baseline", str(baseline))
    server.respond = lambda _: SUPPORTED
    other = [*server.options(), "--llm-model", "other"]
    for options in ([], ["--llm-dry-run"], [*other, "--llm-budget", "2200"]):
        assert small.check(*options, "--baseline", str(baseline)).graph["baseline"]["stale"] == []
        small.check(*options, "--write-baseline", str(baseline))
    stale = small.check(*other, "--baseline", str(baseline)).graph["baseline"]["stale"]
    assert [entry["rule"] for entry in stale] == ["misleading-layer", "misleading-summary"]
    small.check(*other, "--write-baseline", str(baseline))
    assert "misleading" not in baseline.read_text("utf-8")
