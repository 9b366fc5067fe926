"""The review beside a config file and a baseline."""

import pytest

from tests.harness import edge
from tests.llm.server import error, verdict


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
