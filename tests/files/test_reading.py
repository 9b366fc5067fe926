import json
import os

import pytest

import graphvet
from graphvet import GraphvetError
from graphvet.files import limits
from graphvet.files.reading import read_bytes
from tests.harness import edge, encode, graph, node

FLAWED = graph(node("file:é.py", summary="Half \ud83d a pair."), extra_edges=[edge("file:app.py", "calls", "gone")])
CLEAN = encode(graph())


@pytest.mark.parametrize(
    "content",
    [
        encode(FLAWED).replace(b"\n", b"\r\n"),
        json.dumps(FLAWED, separators=(",", ":")).encode(),
        json.dumps(FLAWED, sort_keys=True, indent="\t").encode(),
        b"\n " + encode(FLAWED).replace(b'"nodes"', b'"n\\u006fdes"') + b"\n\n",
    ],
)
def test_the_way_of_saving_does_not_change_the_verdict(content):
    assert [(found.rule, found.pointer) for found in graphvet.check(content).findings] == [
        ("dangling-edge", "/edges/2/target")
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "line 1, column 1, the file is empty"),
        (CLEAN[:200], "cut off"),
        (b'{"nodes": [tr', "cut off"),
        (b'{"nodes": ["\xc3', "cut off"),
        (b'{\n<<<<<<< HEAD\n"nodes": []\n=======\n>>>>>>> other\n}', "line 2, column 1, there are merge conflict"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n", "Git LFS pointer"),
        (b"Here it is:\n```json\n" + CLEAN + b"```\n", "line 2, column 1, the JSON is wrapped in a Markdown"),
        (b'{"nodes": [1,\n]}', "line 1, column 13, there is a trailing comma"),
        (b'{\n  // note\n  "nodes": []}', "line 2, column 3, there is a comment"),
        (b'{"nodes": ["caf\xe9"]}', "column 16, the text is not UTF-8"),
        (b'{"nodes": ["NaN", NaN]}', "column 19, NaN is not a JSON number"),
        (b'{"nodes": ["C:\\dir"]}', "backslash"),
        (b"\xff\xfe{\x00\x22", "UTF-16"),
        (b'{"name": "shop", "version": "1.0.0", "dependencies": {}}', "JSON but not a knowledge graph"),
        (b"[]", "JSON but not a knowledge graph"),
        (b'{"nodes": ' + b"[" * 300 + b"]" * 300 + b"}", "nested more than 200"),
        (b'{"nodes": ' + b"[" * 300_000, "nested more than 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_graph_is_refused_with_its_cause(content, said):
    with pytest.raises(GraphvetError, match=said):
        graphvet.check(content)


def test_brackets_in_strings_are_no_nesting():
    assert graphvet.check(graph(xNote='\\"[{' * 500)).approved


def test_the_limit_on_one_value(monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUE_BYTES", 1000)
    assert graphvet.check(graph(xNote="a" * 1000)).approved
    with pytest.raises(GraphvetError, match="over the limit"):
        graphvet.check(graph(xNote='a"' * 400))


@pytest.mark.posix
def test_what_is_no_regular_file_is_refused_at_once(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "big").write_bytes(b"x" * 11)
    for path, said in (("pipe", "a pipe"), ("loop", "symbolic links"), (".", "a directory"), ("big", "over the limit")):
        with pytest.raises(GraphvetError, match=said):
            read_bytes(str(tmp_path / path), limit=10)
    with pytest.raises(GraphvetError, match="a device"):
        read_bytes(os.devnull)
