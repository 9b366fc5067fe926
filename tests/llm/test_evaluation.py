import json
import re
import subprocess
import sys

from tests.harness import EXAMPLE
from tests.llm.server import SUPPORTED, verdict


def test_a_model_that_knows_the_truth_scores_full_marks(server):
    nodes = json.loads((EXAMPLE / ".ua" / "knowledge-graph.json").read_text("utf-8"))["nodes"]
    truths = [f"Of: {node['type']} {node['name']}\n{node['summary']}" for node in nodes]

    def respond(request):
        if any(truth in request.prompt for truth in truths):
            return SUPPORTED
        return verdict("contradicted", re.search(r"File: .*\n(.*)", request.prompt)[1])

    server.respond = respond
    script = EXAMPLE.parents[1] / "benchmarks" / "review_eval.py"
    command = [sys.executable, script, EXAMPLE, "--sample", "16", *server.options()[1:]]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "precision  100% (8 of 8)\nrecall     100% (8 of 8)" in output
    assert "5,120 in 16 requests" in output
