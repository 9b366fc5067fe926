"""The code behind `tests.harness.graph`."""

import graphvet
from tests import harness
from tests.code.projects import GRAPH, Project, module

APP, CART, TOTAL = "file:app.py", "file:cart.py", "function:cart.py:total"
CODE = {"app.py": "import cart\n\ncart.total()\n", "cart.py": module("total")}  # total is at lines 1-13


class Shop(Project):
    analysed = ""

    def analyse(self, files):
        self.analysed = self.commit(files)
        return self

    def graph(self, *nodes, edges=(), total=None, **root):
        """`total` holds more fields for that function's node."""
        made = harness.graph(*nodes, extra_edges=edges, **root)
        made["project"]["gitCommitHash"] = self.analysed
        if total:
            made["nodes"][2].update(total)
        return made

    def vet(self, *nodes, edges=(), total=None, **options):
        return harness.vet(self.graph(*nodes, edges=edges, total=total), root=self.root, **options)

    def save(self, value=None, name=GRAPH):
        return self.write({name: harness.encode(value or self.graph())})

    def check(self, name=GRAPH, **options):
        """The saved graph, with its sidecars and its history, by the source rules alone."""
        return graphvet.check(self.root / name, select="source", **options)


def rules(report):
    return sorted(finding.rule for finding in report.findings)


def found(vetted, rule):
    return [finding for finding in vetted.report.findings if finding.rule == rule]


def nodes(value):
    return {each["id"]: each for each in value["nodes"]}


def reasons(vetted, kind):
    return dict(vetted.report.source.claims[kind].reasons)
