"""The post-commit hook, as git runs it."""

import pytest

from tests.code.projects import GRAPH
from tests.harness import encode
from tests.sync.support import FILES, function, shop_graph
from tests.teams.support import Repository

NESTED = f"api/{GRAPH}"


pytestmark = pytest.mark.sh


@pytest.fixture
def hooked(repo):
    """The project lies in a folder, and the branch topic has two commits that main lacks."""
    graph = shop_graph()
    graph["project"]["gitCommitHash"] = repo.commit({f"api/{path}": text for path, text in FILES.items()})
    repo.commit({NESTED: encode(graph)})
    repo.git("switch", "-qc", "topic")
    for name in ("first", "second"):
        repo.commit({f"api/lib/{name}.py": function(name)})
    repo.git("switch", "-q", "main")
    repo.commit({"README.md": "# Shop\n"})
    repo.graphvet("init", "--yes", "--no-driver", "--no-workflow")
    return repo


@pytest.mark.parametrize("in_worktree", [False, True])
def test_it_syncs_after_a_commit_and_committing_the_graph_ends_it(hooked, tmp_path, in_worktree):
    if in_worktree:
        hooked.git("worktree", "add", "-q", str(tmp_path / "other"))
        hooked = Repository(tmp_path / "other")
    commit = hooked.commit({"api/lib/new.py": function("new")})
    assert hooked.git("status", "--porcelain") == f"M {NESTED}"
    assert hooked.read(NESTED)["project"]["gitCommitHash"] == commit
    done = hooked.attempt("commit", "-qam", "Sync")
    assert (done.stderr, hooked.git("status", "--porcelain"), hooked.git("rev-parse", "HEAD^")) == ("", "", commit)


@pytest.mark.parametrize("command", ["rebase main topic", "cherry-pick main..topic", "cherry-pick topic", "am"])
def test_it_does_nothing_in_the_middle_of_gits_own_work(hooked, command):
    patches = hooked.git("format-patch", "--stdout", "main..topic")
    assert hooked.attempt(*command.split(), input=patches).returncode == 0
    assert (hooked.root / "api/lib/second.py").exists()
    assert hooked.git("status", "--porcelain") == ""


def test_a_repository_with_no_graph_yet_hears_nothing(repo):
    repo.graphvet("init", "--yes")
    assert repo.attempt("commit", "-q", "--allow-empty", "-m", "First").stderr == ""
