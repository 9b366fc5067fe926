"""The text format fits one screen, and says first what matters."""

import re
import unicodedata

import pytest

import graphvet
from tests.harness import cli, edge, encode, graph, layer, node, step
from tests.output.support import example, flood, hostile, rendered
from tests.rules.source.shop import CODE, Shop


def rows(text, width):
    widths = (sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line) for line in text.splitlines())
    return sum(max(1, -(-size // width)) for size in widths)


def wreck(word="x"):
    """A graph that breaks a score of rules, several times each."""
    nodes = [
        node(f"file:{word}{n}.py", type=f"{word}{n}", tags=["A B"], summary="File", complexity=n, name=..., label=word)
        for n in range(9)
    ]
    nodes += [node(f"config:/home/{word}{n}.json") for n in range(9)] * 2
    edges = [edge(each["id"], "Contains", end) for each in nodes for end in (each["id"], word, "file:app.py")] * 2
    made = graph(extra_edges=edges, layers=[layer(word, []), layer("b", [word, word])], tour=[step(4, [word])])
    made["nodes"] += nodes
    report = graphvet.check(encode(made))
    report.notes += [f"A note on {word}."] * 30
    return report


@pytest.fixture(scope="module")
def worst():
    return wreck(), wreck("界" * 900), wreck("long word " * 90), hostile(), example()


@pytest.mark.parametrize("is_terminal", [False, True])
@pytest.mark.parametrize(("count", "width"), [(1, 20), (1, 80), (1, 200), (2, 40), (2, 80), (45, 80)])
def test_it_fits_forty_rows(worst, count, width, is_terminal):
    for report in worst:
        text = rendered("text", *[report] * count, width=width, is_terminal=is_terminal)
        assert rows(text, width) <= 40
        assert "Next:" in text
        assert not is_terminal or rows(text, width) == len(text.splitlines())


def test_no_rule_goes_unmentioned_and_verbose_lists_every_finding():
    report = wreck()
    report.notes = []
    text = rendered("text", report)
    assert all(finding.rule in text for finding in report.findings)
    assert len(re.findall(r"(?m)^  \d+:\d+ ", rendered("text", report, verbose=True))) == len(report.findings)


def test_of_many_graphs_the_rejected_are_shown():
    bad = flood(1)
    bad.path = "bad.json"
    text = rendered("text", *[graphvet.check(encode(graph()))] * 90, bad)
    assert "bad.json: rejected with 1 error" in text
    assert re.search(r"\d+ graphs are not shown: \d+ approved\.", text)


@pytest.mark.parametrize("name", ["text", "concise", "markdown", "github", "sarif"])
def test_things_are_named_and_not_counted(name):
    assert not re.search(r"at index \d", rendered(name, wreck(), example(), verbose=True))


def test_the_json_and_so_the_gate_keep_upstreams_wording():
    assert "Edge at index 2 references non-existent target node 'file:ghost0.py'" in rendered("json", flood(1))
    assert "The imports edge from 'file:app.py' references non-existent" in rendered("text", flood(1))


@pytest.fixture
def stale(tmp_path):
    """A project that has moved on, whose graph also has an error, an untruth and matters of style."""
    shop = Shop(tmp_path / "my shop").analyse(CODE | {"b.py": "", "notes.txt": ""})
    edges = [edge("file:b.py", "imports", "file:app.py"), edge("file:app.py", "related", "concept:nothing")]
    shop.save(shop.graph(node("file:b.py", tags=["A B"]), edges=edges))
    shop.commit({".agents/a.py": "", "tests/b.py": "", "src/z.py": "", "cart.py": "\n" * 9 + CODE["cart.py"]})
    return shop


def test_errors_come_first_then_the_untrue_the_stale_and_style(stale):
    lines = cli("check", cwd=stale.root).stdout.splitlines()
    assert [line.split()[0] for line in lines if re.match(r"error|warning|style", line)] == [
        "error[dangling-edge]",
        "warning[unsupported-import]",
        "warning[stale-graph]",
        "style:",
    ]
    assert "style: 1 tag-style, 1 uncovered-file (not code)" in lines
    assert "  3 new code files (uncovered-file): src/z.py, tests/b.py, .agents/a.py" in lines
    assert lines[-3:] == [
        "The graph leaves out some of the code: 100% of its nodes are current, 50% of the code files are covered and "
        "100% of the nodes are described.",
        "It is rejected for 1 error: an edge names a node that does not exist.",
        "Next: `graphvet sync` follows the code and does every safe fix, with no LLM.",
    ]


def test_the_next_command_works_from_where_the_user_is(stale):
    assert (
        "Next: `graphvet sync 'my shop/.ua/knowledge-graph.json'`"
        in cli("check", "my shop", cwd=stale.root.parent).stdout
    )
    assert "Next: `graphvet fix --unsafe --no-source`" in cli("check", "--no-source", cwd=stale.root).stdout


def test_an_approved_graph_that_is_still_behind_says_so_after_a_fix(stale):
    text = cli("fix", "--unsafe", cwd=stale.root).stdout
    assert "Removed 2 edges, kept in .ua/graphvet-removed.json." in text
    assert ": approved" in text
    assert text.splitlines()[-1].startswith("Next: `graphvet sync`")


def test_strict_mode_is_given_as_the_reason():
    report = graphvet.check(encode(graph(node("file:b.py", tags=["A B"]))), strict=True)
    assert rendered("text", report).splitlines()[-2:] == [
        "It is rejected for 1 warning, since it was checked in strict mode.",
        "Next: `graphvet fix '<graph>'` mends 1 finding and loses nothing.",
    ]


@pytest.mark.parametrize("name", ["markdown", "github"])
def test_other_formats_lead_with_the_same_sentences(name):
    opening = rendered(name, example()).partition("dangling-edge")[0]
    assert all(words in opening for words in ("of its nodes are current", "It is rejected for", "Next: "))
