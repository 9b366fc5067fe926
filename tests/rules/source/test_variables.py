"""A field, a local or a parameter is no home for a function or class."""

import pytest

import graphvet
from tests.harness import encode, node
from tests.rules.source.shop import found, nodes

PAD = "\n" * 9
# The file, its first line, the code with a variable called Images, and three lines that define a type or function.
LANGUAGES = [
    ("a.go", "package a\n", "type Admin struct {\n Images Images\n}\n", "type Images struct {\n A int\n}\n"),
    ("b.go", "package a\n", "type Admin struct { Images func() }\n", "func Images() {\n g()\n}\n"),
    ("a.ts", "\n", "class Admin {\n Images = g(\n1);\n}\n", "class Images {\n a = 1;\n}\n"),
    ("b.ts", "\n", "interface Admin { Images: () => void }\n", "function Images() {\n g();\n}\n"),
    ("a.js", "\n", "function f() {\n const Images = a.map((x) => x);\n}\n", "function Images() {\n g();\n}\n"),
    ("a.py", "\n", "class Admin:\n  Images = dict(\n    a=1)\n", "class Images:\n  a = 1\n  b = 2\n"),
    ("A.java", "\n", "class Admin { Images Images; }\n", "class Images {\n int a;\n}\n"),
    ("a.kt", "\n", "class Admin(\n val Images: Images\n)\n", "class Images {\n val a = 1\n}\n"),
    ("a.cs", "\n", "class Admin {\n Images Images {\n get;\n }\n}\n", "class Images {\n int a;\n}\n"),
    ("a.swift", "\n", "class Admin {\n var Images: Images\n}\n", "class Images {\n var a = 1\n}\n"),
    ("a.dart", "\n", "class Admin {\n final Images Images;\n}\n", "class Images {\n int a = 1;\n}\n"),
    ("a.rs", "\n", "struct Admin { Images: Images }\n", "struct Images {\n a: u8,\n}\n"),
    ("a.cpp", "\n", "class Admin {\n int Images;\n};\n", "class Images {\n int a;\n};\n"),
    ("a.c", "\n", "struct Admin {\n int Images;\n};\n", "struct Images {\n int a;\n};\n"),
    ("a.php", "<?php\n", "class Admin {\n public $Images;\n}\n", "class Images {\n public $a;\n}\n"),
    ("b.php", "<?php\n", "function f() {\n $Images = g(\n1);\n}\n", "function Images() {\n g();\n}\n"),
    ("a.rb", "\n", "class Admin\n Images = g(\n1)\nend\n", "class Images\n def a; end\nend\n"),
    ("a.sh", "\n", "f() {\n local Images=1\n}\n", "Images() {\n g\n}\n"),
]
each_language = pytest.mark.parametrize(("path", "top", "variable", "real"), LANGUAGES, ids=[x[0] for x in LANGUAGES])


def previous(project, claimed):
    path = project.root.parent / "previous.json"
    path.write_bytes(encode(project.graph(claimed)))
    return path


def images(path, above, **fields):
    start = above.count("\n") + 1
    return node(f"class:{path}:Images", **{"lineRange": [start, start + 2]} | fields)


@each_language
def test_the_range_follows_the_real_definition(shop, path, top, variable, real):
    shop.analyse({path: top + variable + real}).write({path: top + PAD + variable + real})
    moved = images(path, top + PAD + variable)
    assert nodes(shop.vet(images(path, top + variable)).fixed)[moved["id"]] == moved


@each_language
def test_a_deleted_definition_is_missing_and_its_removal_no_loss(shop, path, top, variable, real):
    shop.analyse({path: top + variable + real}).write({path: top + variable})
    for claimed in (images(path, top + variable), images(path, "", lineRange=...), images(path, PAD * 3)):
        vetted = shop.vet(claimed, against=previous(shop, claimed))
        assert [each.drift for each in found(vetted, "missing-symbol")] == [True]
        assert claimed["id"] not in nodes(vetted.forced)
        assert not [each for each in vetted.unsafe.report.findings if each.rule.startswith("lost")]


@each_language
def test_without_a_past_no_fix_leads_to_a_variable(bare, path, top, variable, real):
    bare.write({path: top + variable, f"other_{path}": top})
    here, elsewhere = images(path, PAD * 3), images(f"other_{path}", top)
    assert nodes(bare.vet(here).forced)[here["id"]] == here
    assert not [each for each in nodes(bare.vet(elsewhere).forced) if each.endswith("Images")]
    assert graphvet.check(encode(bare.graph()), root=bare.root, against=previous(bare, here)).approved


@pytest.mark.parametrize("value", ["useCallback(\n async () => {\n})", "useStore(\n1\n)"])
def test_a_node_that_always_stood_for_a_local_follows_it(shop, value):
    code = f"function App() {{\n const save = {value};\n}}\n"
    shop.analyse({"a.ts": code}).write({"a.ts": PAD + code})
    vetted = shop.vet(node("function:a.ts:save", lineRange=[2, 4]))
    assert nodes(vetted.fixed)["function:a.ts:save"]["lineRange"] == [11, 13]


def test_a_function_that_was_wrapped_is_still_there(shop):
    shop.analyse({"a.ts": "function App() {\n function save() {\n }\n}\n"})
    shop.write({"a.ts": f"function App() {{{PAD}\n const save = useCallback(() => {{\n }}, []);\n}}\n"})
    assert (
        nodes(shop.vet(node("function:a.ts:save", lineRange=[2, 3])).fixed)["function:a.ts:save"]["lineRange"][0] == 11
    )
