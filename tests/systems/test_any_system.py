"""What must be the same on Linux, macOS and Windows."""

import json
import os
import subprocess
import sys
import threading
import time

import pytest

import graphvet
from tests.code.projects import GRAPH
from tests.harness import cli, edge, encode, node
from tests.sync.support import FILES, PACK, REMOVED, Shop, function, shop_graph

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "work" / "shop").start()


@pytest.fixture
def faulty(shop):
    value = shop.load()
    value["edges"].append(edge("file:app.py", "related", "file:徐.py"))
    return shop.save(value)


@pytest.fixture
def case_is_ignored(tmp_path):
    (tmp_path / "probe").touch()
    if not (tmp_path / "PROBE").exists():
        pytest.skip("needs a file system that ignores letter case")


@pytest.mark.parametrize(
    "arguments",
    [
        *(("check", f"--format={name}") for name in ("text", "concise", "json", "markdown", "github", "sarif")),
        ("check", "--against=HEAD"),
        ("fix", "--unsafe"),
        ("fix", "--unsafe", "--diff"),
        ("sync",),
        ("sync", "--format=json"),
    ],
)
@pytest.mark.parametrize("named", ["", GRAPH])
def test_paths_have_forward_slashes(faulty, tmp_path, arguments, named):
    faulty.commit({"graphvet.toml": 'ignore-ids = ["file:lib/*"]\n', "lib/tax.py": None})
    output = cli(*arguments, os.path.normpath(f"work/shop/{named}"), cwd=tmp_path).stdout
    assert GRAPH in output
    assert not any(f"{folder}\\" in output for folder in ("work", "shop", ".ua"))


def test_piped_text_is_utf8_in_any_locale(faulty):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment.pop("PYTHONIOENCODING", None)
    assert "file:徐.py" in cli("check", faulty.root, env=environment).stdout


def test_a_checkout_with_crlf_gives_the_same_graph(shop, tmp_path):
    digests = {path: {"contentHash": shop.open().fingerprint(path).sha256} for path in FILES}
    shop.write({".ua/fingerprints.json": encode({"gitCommitHash": shop.first, "files": digests})})
    shop.write({".git/info/exclude": ""}).commit({})
    crlf = Shop(tmp_path / "crlf")
    shop.git("-c", "core.autocrlf=true", "worktree", "add", "-q", "--detach", str(crlf.root))
    assert b"\r\n" in (crlf.root / "app.py").read_bytes()
    assert graphvet.check(crlf.root).findings == graphvet.check(shop.root).findings
    shop.commit({"lib/cart.py": function("wrap", doc="Wraps it.") + function("pack"), "lib/tax.py": None})
    crlf.git("-c", "core.autocrlf=true", "reset", "-q", "--hard", shop.git("rev-parse", "HEAD"))
    assert shop.sync().pending == crlf.sync().pending
    assert crlf.data_files()["knowledge-graph.json"].replace(b"\r\n", b"").count(b"\n") == 0
    for name in (GRAPH, ".ua/fingerprints.json"):
        assert crlf.load(name) | {"generatedAt": ""} == shop.load(name) | {"generatedAt": ""}
    shop.close()


def test_a_path_of_over_260_characters(tmp_path):
    path = "/".join(["folder" * 10] * 5) + "/deep.py"
    root = tmp_path / "project"
    Shop(type(root)(f"\\\\?\\{root}") if sys.platform == "win32" else root).write(FILES | {path: function("deep")})
    value = shop_graph()
    value["nodes"] += [node(f"file:{path}"), node(f"function:{path}:deep")]
    assert graphvet.check(value, root=root).source.claims["symbols"].verified == 3


@pytest.mark.usefixtures("case_is_ignored")
@pytest.mark.parametrize(("old", "new"), [("lib/tax.py", "lib/Tax.py"), ("lib", "Lib")])
def test_a_change_of_case_that_git_does_not_see_is_no_change(shop, old, new):
    before = graphvet.check(shop.root).findings
    (shop.root / old).rename(shop.root / new)
    assert graphvet.check(shop.root).findings == before


@pytest.mark.usefixtures("case_is_ignored")
def test_a_graph_with_the_wrong_case_is_wrong_on_every_system(shop):
    shop.write({GRAPH: (shop.root / GRAPH).read_bytes().replace(b"lib/tax.py", b"lib/TAX.py")})
    assert "missing-file" in {finding.rule for finding in graphvet.check(shop.root).findings}


@pytest.mark.usefixtures("case_is_ignored")
def test_a_graph_does_not_replace_the_removed_file_by_another_case(faulty):
    faulty.write({REMOVED: '{"version": 1, "removed": []}'})
    done = cli("fix", "--unsafe", "-o", ".ua/GRAPHVET-removed.json", GRAPH, cwd=faulty.root)
    assert (done.returncode, "choose another name" in done.stderr) == (2, True)


def test_runs_at_the_same_time_lose_nothing_that_they_remove(shop):
    value, names = shop.load(), [f"g{number}.json" for number in range(4)]
    for name in names:
        shop.save(value | {"edges": [*value["edges"], edge(PACK, "related", f"file:{name}.gone")]}, f".ua/{name}")
    command = [sys.executable, "-m", "graphvet", "fix", "--unsafe", "--no-source"]
    for run in [subprocess.Popen([*command, name], cwd=shop.root / ".ua", stdout=subprocess.PIPE) for name in names]:
        run.communicate()
    assert all(f"{name}.gone" in json.dumps(shop.load(REMOVED)) for name in names)
    assert shop.data_files().keys() == {*names, "knowledge-graph.json", "graphvet-removed.json"}


def test_a_graph_that_is_open_for_a_moment_is_replaced(faulty):
    def read_slowly(file):
        while not (faulty.root / REMOVED).exists():
            time.sleep(0.01)
        time.sleep(0.2)
        file.close()

    threading.Thread(target=read_slowly, args=[(faulty.root / GRAPH).open("rb")], daemon=True).start()
    assert graphvet.fix(faulty.root, unsafe=True).written


@on_windows
def test_a_graph_that_stays_open_is_left_as_it_is(faulty):
    before = faulty.data_files()
    with (faulty.root / GRAPH).open("rb"), pytest.raises(graphvet.GraphvetError, match="another program has it open"):
        graphvet.fix(faulty.root, unsafe=True)
    assert faulty.data_files() == before


@on_windows
def test_the_project_cannot_supply_the_llm_command(shop):
    shop.write({"agent.bat": "echo ran > %~dp0ran.txt"})
    assert cli("check", "--review", "--llm-command", "agent", cwd=shop.root).returncode == 2
    assert not (shop.root / "ran.txt").exists()
