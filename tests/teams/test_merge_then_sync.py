"""What a sync makes of a merged graph, when both branches changed code, synced and wrote prose."""

import json

import pytest

import graphvet
from tests.code.projects import GRAPH
from tests.harness import encode, triples
from tests.history.support import by_id
from tests.sync.support import FILES, LEVY, PACK, function, shop_graph

SHIP = "function:lib/ship.py:ship"


def work(repo, files, author):
    """Commits the code, and then the graph with every pending text written."""
    repo.commit(files)
    graphvet.sync(repo.root)
    plan = json.loads(repo.graphvet("describe", "--plan").stdout)
    items = [{"id": item["id"], "text": f"Written by {author}, number {n}."} for n, item in enumerate(plan["items"])]
    assert repo.graphvet("describe", "--apply", "-", stdin=json.dumps(plan | {"items": items})).returncode == 0
    repo.commit({})
    return by_id(repo.read())


@pytest.fixture
def theirs(repo):
    graph = shop_graph()
    graph["project"]["gitCommitHash"] = repo.commit(FILES)
    repo.use_driver().commit({GRAPH: encode(graph)})
    repo.git("switch", "-qc", "topic")
    ship = "from lib.tax import levy\n\n\n" + function("ship", calls=["levy"])
    nodes = work(repo, {"lib/tax.py": function("levy", "anew"), "lib/ship.py": ship}, "them")
    repo.git("switch", "-q", "main")
    return nodes


@pytest.mark.parametrize("how", ["merge", "rebase", "no path", "lost commit"])
def test_prose_for_code_that_the_merge_left_alone_is_not_pending_again(repo, theirs, how):
    ours = work(repo, {"lib/cart.py": function("pack", "otherwise")}, "us")
    if how == "no path":
        repo.git("config", "merge.graphvet.driver", "graphvet merge %O %A %B")
    if how == "lost commit":
        repo.git("switch", "-q", "topic")
        graph = repo.read()
        graph["project"]["gitCommitHash"] = "f" * 40
        repo.commit({GRAPH: encode(graph)})
        repo.git("switch", "-q", "main")
    assert repo.join("rebase" if how == "rebase" else "merge").returncode == 0
    result = graphvet.sync(repo.root)
    assert (result.pending, result.report.health.current) == ([], 1)
    nodes = by_id(repo.read())
    assert [nodes[each] for each in (PACK, LEVY, SHIP)] == [ours[PACK], theirs[LEVY], theirs[SHIP]]
    assert (SHIP, "calls", LEVY) in triples(repo.read())


def test_their_prose_is_pending_once_the_code_changes_after_the_merge(repo, theirs):
    work(repo, {"lib/cart.py": function("pack", "otherwise")}, "us")
    repo.join()
    repo.commit({"lib/tax.py": FILES["lib/tax.py"]})
    assert LEVY in graphvet.sync(repo.root).pending


def test_our_prose_is_pending_if_they_have_rewritten_its_code(repo):
    graph = shop_graph()
    graph["project"]["gitCommitHash"] = repo.commit(FILES)
    repo.use_driver().commit({GRAPH: encode(graph), ".ua/fingerprints.json": '{"files": {}}'})
    work(repo, {}, "us")
    repo.git("switch", "-qc", "topic")
    repo.commit({"lib/tax.py": function("levy", parameters="order, rate")})
    graphvet.sync(repo.root)
    repo.commit({})
    repo.git("switch", "-q", "main")
    graph = repo.read()
    by_id(graph)[LEVY]["summary"] = "Levies at the one fixed rate."
    work(repo, {GRAPH: encode(graph), "post.py": "X = 1\n"}, "us")
    assert repo.join().returncode == 0
    assert LEVY in graphvet.sync(repo.root).pending
