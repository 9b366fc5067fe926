import codecs
import json

import pytest

import graphvet
from tests.harness import edge, encode, graph, layer, node, step, triples, vet

APP, CART = "file:app.py", "file:cart.py"


def with_node(**fields):
    return graph(node("function:cart.py:pay", **fields))


def with_edge(edge_type="calls", **fields):
    return graph(extra_edges=[edge(APP, edge_type, CART, **fields)])


def test_a_sound_graph_has_no_finding_and_is_not_changed():
    vetted = vet(graph())
    assert vetted.rules == {}
    assert vetted.report.approved
    assert not vetted.unsafe.changed


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_other_encodings_warn_and_become_utf8(codec):
    content = encode(with_node(summary="Zahlt die Gebühr 💶."))
    vetted = vet(content.decode().encode(codec))
    assert vetted.only("encoding").severity == "warning"
    assert vetted.safe.after == content


def test_an_ignored_encoding_survives_other_fixes():
    content = codecs.BOM_UTF16_BE + encode(with_node(complexity="low")).decode().encode("utf-16-be")
    after = vet(content, ignore="encoding").safe.after
    assert after == codecs.BOM_UTF16_BE + encode(with_node()).decode().encode("utf-16-be")


@pytest.mark.parametrize(
    ("written", "rule", "fixed"),
    [
        ({"type": "Function"}, "noncanonical-value", {}),
        ({"type": "fn"}, "noncanonical-value", {}),
        ({"type": "method"}, "noncanonical-value", {"originalType": "method"}),
        ({"complexity": "High"}, "noncanonical-value", {"complexity": "complex"}),
        ({"lineRange": None}, "noncanonical-value", {}),
        ({"type": "hook"}, "unknown-type", {"originalType": "hook"}),
        ({"type": "constructor"}, "unknown-type", {"originalType": "constructor"}),
        ({"type": ...}, "missing-field", {}),
        ({"name": ""}, "missing-field", {}),
        ({"summary": None}, "missing-field", {"summary": "pay"}),
        ({"tags": []}, "missing-field", {"tags": ["untagged"]}),
        ({"complexity": ...}, "missing-field", {"complexity": "moderate"}),
        ({"id": ...}, "missing-field", {}),
        ({"complexity": 8}, "invalid-value", {"complexity": "complex", "originalComplexity": 8}),
        ({"complexity": " simple"}, "invalid-value", {}),
        ({"tags": "a, b"}, "invalid-value", {"tags": ["a", "b"], "originalTags": "a, b"}),
        ({"tags": ["a", 2, None]}, "invalid-value", {"tags": ["a", "2"], "originalTags": ["a", 2, None]}),
        ({"lineRange": "3-9"}, "invalid-value", {"lineRange": [3, 9], "originalLineRange": "3-9"}),
        ({"lineRange": [1, 2, 3]}, "invalid-value", {"originalLineRange": [1, 2, 3]}),
        ({"domainMeta": None}, "invalid-value", {}),
        ({"domainMeta": {"entryType": "ui"}}, "invalid-value", {"domainMeta": {"originalEntryType": "ui"}}),
        ({"name": ..., "label": "pay"}, "nonstandard-shape", {}),
        ({"summary": "", "description": "Pays."}, "nonstandard-shape", {"summary": "Pays."}),
        ({"filePath": ..., "File_Path": "cart.py"}, "nonstandard-shape", {}),
        ({"startLine": 3, "endLine": 9}, "nonstandard-shape", {"lineRange": [3, 9]}),
    ],
)
def test_a_bad_node_field_is_one_finding(written, rule, fixed):
    damaged = with_node()
    damaged["nodes"][-1] = node("function:cart.py:pay", **written)
    vetted = vet(damaged)
    finding = vetted.only(rule)
    assert (finding.subject, finding.fix) == ("function:cart.py:pay", "safe")
    assert "index 3" in finding.message
    assert vetted.fixed == with_node(**fixed)


@pytest.mark.parametrize(
    ("written", "rule", "fixed"),
    [
        ({"weight": "0.7"}, "noncanonical-value", {"weight": 0.7}),
        ({"direction": "both"}, "noncanonical-value", {"direction": "bidirectional"}),
        ({"weight": "0,7"}, "invalid-value", {"weight": 0.7, "originalWeight": "0,7"}),
        ({"weight": "70%"}, "invalid-value", {"weight": 0.7, "originalWeight": "70%"}),
        ({"weight": "1_0"}, "invalid-value", {"originalWeight": "1_0"}),
        pytest.param({"weight": "1" * 10**5 + "x"}, "invalid-value", {"originalWeight": "1" * 10**5 + "x"}, id="long"),
        ({"weight": 5}, "invalid-value", {"weight": 1, "originalWeight": 5}),
        ({"weight": True}, "invalid-value", {"originalWeight": True}),
        ({"direction": ...}, "missing-field", {}),
        ({"type": "Depends-On"}, "unknown-type", {"type": "depends_on", "originalType": "Depends-On"}),
        ({"type": "frobnicates"}, "unknown-type", {"type": "related", "originalType": "frobnicates"}),
        ({"type": "called_by"}, "unknown-type", {"source": CART, "target": APP, "originalType": "called_by"}),
        ({"source": ..., "from": APP}, "nonstandard-shape", {}),
        ({"type": ..., "relation": "runs"}, "nonstandard-shape", {"originalType": "runs"}),
    ],
)
def test_a_bad_edge_field_is_one_finding(written, rule, fixed):
    vetted = vet(with_edge(**written))
    assert vetted.only(rule).subject == f"{APP} -> {CART}"
    assert vetted.fixed == with_edge(**fixed)


def test_edges_alike_but_for_true_and_one_are_read_apart():
    edges = [edge(APP, "calls", CART, weight=1, xKey=1), edge(CART, "calls", APP, weight=True, xKey=1)]
    assert vet(graph(extra_edges=edges)).only("invalid-value").pointer == "/edges/3/weight"


@pytest.mark.parametrize("number", ["1e999", "9" * 5000])
def test_numbers_beyond_a_double_keep_their_spelling(number):
    content = encode(with_edge(weight=0.125)).replace(b"0.125", number.encode())
    assert [finding.rule for finding in graphvet.check(content).findings] == ["invalid-value"]
    assert f'"originalWeight": {number}\n'.encode() in graphvet.fix(content).after


def test_what_is_not_a_fault():
    endpoint = node("endpoint:app.py:GET-users", filePath=..., path="/users.json")
    sound = graph(endpoint, node("function:cart.py:pay", lineRange=[0, 0], lines=40, label="Pay", xOwner="me"))
    sound["tour"][0]["order"] = 1.0
    sound["edges"][0]["label"] = "at start-up"
    assert vet(sound).rules == {}


def test_an_element_that_is_no_object_is_set_aside():
    damaged = graph()
    damaged["nodes"][1:1] = [None, "file:x.py"]
    damaged["edges"].append({"source": APP, "type": "calls"})
    vetted = vet(damaged)
    assert [(found.pointer, found.fix) for found in vetted.report.findings] == [
        ("/edges/2", "unsafe"),
        ("/nodes/1", "safe"),
        ("/nodes/2", "safe"),
    ]
    assert vetted.forced == graph(originalNodes=["file:x.py"])


def test_one_absent_project_field_is_named_and_never_invented():
    damaged = graph()
    del damaged["project"]["analyzedAt"]
    vetted = vet(damaged)
    assert "'analyzedAt'" in vetted.only("missing-field").message
    assert vetted.fixed["project"]["analyzedAt"] == ""


def test_project_fields_at_the_root():
    vetted = vet(graph(project=..., projectName="shop", description="Sells.", generatedAt="today", commit="abc"))
    vetted.only("nonstandard-shape")
    project = {"name": "shop", "description": "Sells.", "analyzedAt": "today", "gitCommitHash": "abc"}
    assert vetted.fixed == graph(project=project | {"languages": [], "frameworks": []})


@pytest.mark.parametrize(
    "root",
    [
        {"tour": {"steps": graph()["tour"]}},
        {"tour": ..., "tours": graph()["tour"]},
        {"edges": [], "relationships": graph()["edges"]},
        {"nodes": {each.pop("id"): each for each in graph()["nodes"]}},
    ],
)
def test_collections_in_other_shapes(root):
    vetted = vet(graph(**root))
    vetted.only("nonstandard-shape")
    assert vetted.fixed == graph()


def test_a_wrapped_tour_is_checked_and_its_title_kept():
    vetted = vet(graph(tour={"title": "Round the shop", "steps": [*graph()["tour"], step(6, ["file:gone.py"])]}))
    assert [found.pointer for found in vetted.report.findings] == ["/tour", "/tour/steps/5/nodeIds/0"]
    assert vetted.fixed["originalTour"] == {"title": "Round the shop"}


def test_a_list_of_tours_becomes_one():
    tours = [{"title": name, "steps": [step(n, [APP], title=f"{name}{n}") for n in (1, 2, 3)]} for name in "AB"]
    fixed = vet(graph(tour=..., tours=tours)).fixed
    assert [(each["order"], each["title"]) for each in fixed["tour"]] == [
        *enumerate(["A1", "A2", "A3", "B1", "B2", "B3"], 1)
    ]
    assert fixed["originalTours"] == [{"title": "A"}, {"title": "B"}]


def test_a_step_in_dialect():
    damaged = graph()
    damaged["tour"][4] = {"step": 5, "title": "Stop 5", "content": "Read this.", "nodeId": "app.py"}
    vetted = vet(damaged)
    assert vetted.rules == {"nonstandard-shape": 3, "dangling-tour-ref": 1}
    assert vetted.report.findings[-1].pointer == "/tour/4/nodeId"
    assert vetted.fixed == graph()


@pytest.mark.parametrize("layers", [[layer("core", [], nodeIds=...)], ...])
def test_layer_membership_on_nodes(layers):
    damaged = graph(layers=layers)
    for member in damaged["nodes"][:2]:
        member["layer"] = "core"
    vetted = vet(damaged)
    vetted.only("nonstandard-shape")
    assert [(each["id"], each["nodeIds"]) for each in vetted.fixed["layers"]] == [("layer:core", [APP, CART])]


def test_nested_domains_become_nodes_and_edges():
    steps = [{"id": "step:pay", "name": "Pay"}, {"name": "Ship it", "description": "Ships."}]
    domains = [{"id": "domain:sales", "name": "Sales", "flows": [{"id": "flow:buy", "name": "Buy", "steps": steps}]}]
    vetted = vet({"project": "shop", "domains": domains, "relationships": [edge("step:pay", "related", "flow:buy")]})
    assert vetted.safe.approved
    assert [each["type"] for each in vetted.fixed["nodes"]] == ["domain", "flow", "step", "step"]
    assert sorted(triples(vetted.fixed)) == [
        ("domain:sales", "contains_flow", "flow:buy"),
        ("flow:buy", "flow_step", "step:buy:ship-it"),
        ("flow:buy", "flow_step", "step:pay"),
        ("step:pay", "related", "flow:buy"),
    ]
    assert [each["weight"] for each in vetted.fixed["edges"] if each["type"] == "flow_step"] == [0.5, 1]


def design(**root):
    nodes = [node("page:1:2", figmaMeta={}), node("componentSet:1:3", figmaMeta={})]
    ids = [each["id"] for each in nodes]
    tour = [step(order, ids) for order in range(1, 6)]
    return graph(nodes=nodes, edges=[edge(ids[0], "instance_of", ids[1])], layers=[layer("a", ids)], tour=tour, **root)


def test_a_design_graph_keeps_its_types():
    assert vet(design(kind="design")).rules == {}
    stripped = vet(design())
    stripped.only("missing-field")
    assert stripped.fixed == design(kind="design")


def test_page_is_an_alias_outside_a_design():
    vetted = vet(graph(node("article:home", type="page"), kind="knowledge"))
    vetted.only("noncanonical-value")
    assert (vetted.fixed["kind"], vetted.fixed["nodes"][3]["type"]) == ("knowledge", "article")


def test_a_shadowed_value_is_never_discarded_or_woken():
    content = encode(with_node(lineRange=None)).replace(b'"lineRange"', b'"lineRange": [1, 2], "lineRange"')
    assert json.loads(vet(content).safe.after) == with_node(lineRangeShadowed=[1, 2])


def test_steps_with_ids_of_their_own_flow_stay_in_it():
    flows = [
        {"id": f"flow:{name}", "name": name, "steps": [{"id": n, "name": f"{name} {n}", "order": n} for n in (2, 1)]}
        for name in ("buy", "refund")
    ]
    fixed = vet({"project": "shop", "domains": [{"name": "Sales", "flows": flows}]}).fixed
    names = {each["id"]: each["name"] for each in fixed["nodes"]}
    steps = sorted(
        (each["source"], each["weight"], names[each["target"]])
        for each in fixed["edges"]
        if each["type"] == "flow_step"
    )
    assert [name for _, _, name in steps] == ["buy 1", "buy 2", "refund 1", "refund 2"]


@pytest.mark.parametrize(("word", "meant"), [("export", "concept"), ("model", "class"), ("test", "concept")])
def test_a_named_part_of_a_file_is_no_file(word, meant):
    vetted = vet(graph(node("file:cart.py:Cart", type=word), layers=graph()["layers"]))
    assert vetted.safe.approved
    assert vetted.fixed["nodes"][3]["type"] == meant


@pytest.mark.parametrize("layers", [{"core": [APP, CART]}, ["core"]])
def test_layers_by_name(layers):
    value = graph(layers=layers)
    for member in value["nodes"][:2] if isinstance(layers, list) else ():
        member["layer"] = "core"
    vetted = vet(value)
    vetted.only("nonstandard-shape")
    assert vetted.fixed["layers"] == [layer("core", [APP, CART], description="")]


def test_a_tour_of_strings():
    tour = vet(graph(tour=[APP, "cart.py", "Now try it."])).fixed["tour"]
    assert [(each["description"], each["nodeIds"]) for each in tour] == [("", [APP]), ("", [CART]), ("Now try it.", [])]


def test_a_count_or_a_class_name_is_no_dialect():
    value = graph(node("class:K", path="com.acme.K"), layers=[*graph()["layers"], layer("x", [], nodeIds=..., files=2)])
    assert vet(value).rules == {"missing-field": 1, "empty-layer": 1}


def test_what_is_set_aside_replaces_nothing():
    fixed = vet(
        graph(
            tour={"title": "Round", "steps": [*graph()["tour"], 7]},
            originalNodes={"xNote": "Mine"},
            nodes=[*graph()["nodes"], 8],
        )
    ).fixed
    assert (fixed["originalTour"], fixed["originalTour2"], fixed["originalNodes"]) == ({"title": "Round"}, [7], [8])


def test_setting_junk_aside_does_not_promote_another_key():
    vetted = vet(graph(tour=7, tours=graph()["tour"]))
    assert (vetted.safe.skipped, vetted.fixed["tour"], vetted.fixed["originalTour"]) == ({}, [], 7)


def test_an_edge_whose_end_is_no_id_is_removed_only_unsafely():
    vetted = vet(graph(extra_edges=[edge(APP, "calls", ["one", "two"])]))
    assert vetted.only("invalid-value").fix == "unsafe"
    assert (vetted.safe.changed, vetted.forced) == (False, graph())
