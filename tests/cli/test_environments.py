"""Runs in places and with callers that are not the usual ones."""

import json
import os
import subprocess
import sys
from types import MappingProxyType

import pytest

import graphvet
from tests.harness import cli, encode, graph, node


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_diff_gives_a_ci_runner_no_commands(tmp_path, form):
    (tmp_path / "old.json").write_bytes(encode(graph()))
    (tmp_path / "new.json").write_bytes(encode(graph(node("file:##[group]x.py"))))
    done = cli("diff", "old.json", "new.json", "--format", form, cwd=tmp_path)
    assert "group" in done.stdout
    assert "##[" not in done.stdout
    if form == "json":
        assert "##[group]" in str(json.loads(done.stdout))


@pytest.mark.posix
@pytest.mark.parametrize("command", ["check", "fix"])
def test_a_deleted_working_directory_is_named(tmp_path, command):
    (gone := tmp_path / "gone").mkdir()
    done = cli(command, cwd=gone, preexec_fn=lambda: os.rmdir(gone), env=os.environ | {"PYTHONSAFEPATH": "1"})
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "working directory has been deleted" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_low_memory_in_the_parser_ends_with_one_line(tmp_path):
    import resource

    (tmp_path / ".ua").mkdir()
    (tmp_path / ".ua/knowledge-graph.json").write_bytes(encode(graph(node("function:data.ts:d"))))
    (tmp_path / "data.ts").write_text("export const d = [\n" + '  {a:[1,2,3],b:"x"},\n' * 90000 + "]\n")
    (tmp_path / "app.py").write_text("")
    done = cli("check", cwd=tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20)))
    assert done.returncode == 2
    assert "out of memory" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_endless_input_is_refused_without_being_held():
    import resource

    with open("/dev/zero", "rb") as zeros:
        done = subprocess.run(
            [sys.executable, "-c", "from graphvet.files.reading import read_bytes; read_bytes('-', 256 << 20)"],
            stdin=zeros,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (240 << 20, 240 << 20)),
        )
    assert "standard input is larger than 256 MiB" in done.stderr


def test_the_library_takes_none_and_mappings():
    value = graph()
    assert graphvet.check(MappingProxyType(value), config=None, select=None, ignore=None, baseline=None).approved
    assert graphvet.validate_graph(MappingProxyType(value)).success
    report = graphvet.check(value, against=graph(node("file:lost.py")))
    assert any("Gone since the previous graph" in note for note in report.notes)


@pytest.mark.parametrize("arguments", [{"root": 3}, {"select": [3]}, {"config": 2.5}, {"against": object()}])
def test_the_library_names_an_argument_of_the_wrong_type(arguments):
    with pytest.raises(graphvet.GraphvetError):
        graphvet.check(graph(), **arguments)
