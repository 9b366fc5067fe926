def node(name="a.py", **fields):
    base = {"id": f"file:{name}", "type": "file", "name": name, "summary": "Takes orders", "tags": ["api"]}
    return base | {"complexity": "simple"} | fields


def edge(**fields):
    base = {"source": "file:a.py", "target": "file:b.py", "type": "imports", "direction": "forward", "weight": 0.7}
    return base | fields


def graph(**fields):
    return {
        "version": "1.0.0",
        "project": {
            "name": "shop",
            "languages": ["python"],
            "frameworks": [],
            "description": "A shop",
            "analyzedAt": "2026-01-05T10:00:00Z",
            "gitCommitHash": "",
        },
        "nodes": [node(), node("b.py", lineRange=[1, 9], domainMeta={"entryType": "http"})],
        "edges": [edge()],
        "layers": [{"id": "layer:api", "name": "API", "description": "Routes", "nodeIds": ["file:a.py", "file:b.py"]}],
        "tour": [{"order": 1, "title": "Start", "description": "Read this", "nodeIds": ["file:a.py"]}],
    } | fields


def listed(result):
    return [(issue.level, issue.category, issue.path) for issue in result.issues]
