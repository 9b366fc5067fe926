import json
import os
import threading
from dataclasses import dataclass

import pytest

from graphvet.cli.main import main
from graphvet.llm import requests
from tests.harness import edge, graph, layer, node, step
from tests.llm.server import ModelServer


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """In every test, so that no SDK can fall back to its own host, a proxy or a real key."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setattr(requests, "_FIRST_PAUSE", 0)
    with ModelServer() as running:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{running.url}/v1")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", running.url)
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.closing.set()
        running.shutdown()


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def graph(self):
        return json.loads(self.out)["graphs"][0]

    @property
    def review(self):
        return self.graph["review"]

    @property
    def rules(self):
        return {finding["rule"] for finding in self.graph["findings"]}

    @property
    def reviewed(self):
        return [finding for finding in self.graph["findings"] if finding["rule"].startswith("misleading-")]


class Project:
    """Two files, one layer and one tour step: four things to review."""

    def __init__(self, root, capfd):
        self.root = root
        self._capfd = capfd
        pay, tax = "file:pay.py", "file:tax.py"
        self.graph = graph(
            nodes=[node(pay, summary="Charges a card."), node(tax, summary="Holds the rate of tax.")],
            edges=[edge(pay, "related", tax)],
            layers=[layer("money", [pay, tax])],
            tour=[step(1, [pay])],
        )
        self.write("pay.py", "def pay(card):\n    card.charge(amount=100)\n")
        self.write("tax.py", "# Rates.\nRATE = 0.2  # value added\n")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def add_file_node(self, path, summary):
        self.graph["nodes"].append(node(f"file:{path}", filePath=path, summary=summary))
        self.graph["layers"][0]["nodeIds"].append(f"file:{path}")

    def check(self, *options, format="json"):
        self.write(".ua/knowledge-graph.json", json.dumps(self.graph, indent=2))
        code = main(["check", str(self.root), "--format", format, *options])
        return Run(code, *self._capfd.readouterr())


@pytest.fixture
def small(tmp_path, capfd):
    return Project(tmp_path / "project", capfd)
