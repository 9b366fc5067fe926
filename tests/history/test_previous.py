"""What `--against` may name."""

import json

import pytest

from tests.harness import cli, edge, encode, graph, node
from tests.history.support import SHIP, without

MAIN_FILE, DOMAIN_FILE = ".ua/knowledge-graph.json", ".ua/domain-graph.json"
DOMAIN = graph(
    nodes=[node("domain:shop"), node("flow:pay")],
    edges=[edge("domain:shop", "contains_flow", "flow:pay")],
    layers=[],
    tour=[],
)


def check(repo, *arguments):
    done = cli("check", "--format", "json", "--select", "history", *arguments, cwd=repo.root)
    assert not done.stderr
    return json.loads(done.stdout)["graphs"]


def subjects(report):
    return [finding["subject"] for finding in report["findings"]]


@pytest.mark.parametrize(
    "name", ["HEAD", "HEAD:.understand-anything/knowledge-graph.json", "HEAD:.understand-anything"]
)
def test_a_revision_is_found_after_the_data_directory_was_renamed(repo, old, name):
    repo.commit({".understand-anything/knowledge-graph.json": encode(old)})
    repo.git("mv", ".understand-anything", ".ua")
    repo.write({MAIN_FILE: encode(without(old, SHIP))})
    assert subjects(check(repo, "--against", name)[0]) == [SHIP]


def test_a_revision_needs_no_source_and_a_project_may_lie_in_a_subdirectory(repo, old):
    repo.commit({f"sub/{MAIN_FILE}": encode(old)})
    repo.write({f"sub/{MAIN_FILE}": encode(old | {"edges": []})})
    assert len(subjects(check(repo, "sub", "--no-source", "--against", "HEAD")[0])) == len(old["edges"])


def test_each_graph_is_compared_with_its_own_past(repo, old):
    repo.commit({MAIN_FILE: encode(old)})
    repo.write({DOMAIN_FILE: encode(DOMAIN), "../old.json": encode(old)})
    for name, note in (("HEAD", "has no domain graph yet"), ("../old.json", "other graph")):
        main, domain = check(repo, "--against", name)
        assert (main["notes"], main["findings"], domain["findings"]) == ([], [], [])
        assert note in domain["notes"][0]


def test_a_repository_with_no_commit_has_no_graph_yet(repo):
    repo.git("init", "-q")
    repo.write({MAIN_FILE: encode(graph())})
    assert "no graph yet" in check(repo, "--against", "HEAD")[0]["notes"][0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nope.json", "neither a file nor a git revision"),
        ("HEAD", "HEAD:.ua/knowledge-graph.json"),
        ("-", "standard input"),
    ],
)
def test_a_bad_name_or_content_is_an_error_that_names_it(repo, old, name, cause):
    repo.commit({MAIN_FILE: "{broken"})
    repo.write({MAIN_FILE: encode(old)})
    done = cli("fix", f"--against={name}", cwd=repo.root)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_mistyped_path_is_an_error_and_an_uncommitted_one_is_not(repo, old):
    repo.write({f"sub/{MAIN_FILE}": encode(old)})
    for name in (f"HEAD:sub/{MAIN_FILE}", f"HEAD:./{MAIN_FILE}", "HEAD:sub"):
        assert "no graph yet" in check(repo, "sub", "--against", name)[0]["notes"][0]
    done = cli("check", "sub", "--against", "HEAD:sub/.ua/knowlege-graph.json", cwd=repo.root)
    assert done.returncode == 2
    assert "no such path" in done.stderr


def test_a_previous_graph_with_no_nodes_is_said_to_be_no_comparison(repo, old):
    repo.write({MAIN_FILE: encode(old), "../old.json": '{"nodes": 3}'})
    assert "has no nodes" in check(repo, "--against", "../old.json")[0]["notes"][0]
