"""`check --review` from the command line to the report."""

import json
import re
import subprocess
import sys
import threading

import pytest

from tests.harness import EXAMPLE, cli, edge, node
from tests.llm.server import SUPPORTED, Say, error, verdict


def subjects(server):
    return re.findall(r"^Of: (.*)", server.sent, re.MULTILINE)


def add_files(project, count):
    for number in range(count):
        project.write(f"f{number}.py", f"VALUE = {number}\n")
        project.add_file_node(f"f{number}.py", f"Knows {'abcdefghijklmnopqrstuvwxyz'[number] * 3} well.")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ((), 1),
        (("--ignore", "dangling-edge"), 2),
        (("--ignore", "integrity,schema"), 2),
        (("--select", "llm"), 2),
        (("--select", "llm", "--llm-dry-run"), 2),
    ],
)
def test_nothing_is_sent_for_a_graph_with_a_structural_error(small, server, options, code):
    small.graph["edges"].append(edge("file:pay.py", "related", "file:nowhere.py"))
    run = small.check(*server.options(), *options)
    assert (run.code, run.review["status"], server.requests) == (code, "skipped", [])
    assert "Review skipped" in run.graph["notes"][-1]


def test_nothing_is_sent_for_an_ignored_schema_error(small, server):
    del small.graph["nodes"][0]["tags"]
    run = small.check(*server.options(), "--ignore", "missing-field", format="text")
    assert (run.code, server.requests) == (2, [])
    assert "(missing-field)" in run.out
    assert "review skipped" in run.out


def test_a_source_error_blocks_the_review_unless_it_is_ignored(small, server):
    small.add_file_node("invented.py", "Is not there.")
    assert (small.check(*server.options()).code, server.requests) == (1, [])
    assert small.check(*server.options(), "--ignore", "missing-file").review["reviewed"] == 4


def test_each_kind_of_finding_quotes_the_code(small, server):
    server.respond = lambda _: verdict("contradicted", "card.charge(amount = 100)", "It charges.")
    before = small.check()
    run = small.check(*server.options())
    assert [(found["rule"], found["pointer"], found["severity"]) for found in run.reviewed] == [
        ("misleading-summary", "/nodes/0/summary", "warning"),
        ("misleading-layer", "/layers/0/description", "warning"),
        ("misleading-tour-step", "/tour/0/description", "warning"),
    ]
    assert run.reviewed[0]["evidence"] == {"file": "pay.py", "line": 2, "endLine": 2, "text": "card.charge(amount=100)"}
    assert run.review["discarded"] == 1  # tax.py has no such line
    assert (run.code, run.graph["findings"][:-3]) == (0, before.graph["findings"])
    assert small.check(*server.options(), "--select", "llm", "--strict").code == 1


def test_the_text_report_shows_the_evidence_and_the_cost_as_text(small, server):
    server.script = [SUPPORTED, verdict("unclear")]
    server.respond = lambda _: verdict("contradicted", "RATE = 0.2  # value added", "\x1b[2JWrong\n::error::x")
    run = small.check(*server.options(), "--llm-concurrency", "1", format="text")
    assert "tax.py:2 | RATE = 0.2  # value added" in run.out
    assert "\\u001b[2JWrong ::error::x" in run.out
    assert "Reviewed 4 of 4 descriptions with tiny for 1,280 of 100,000 tokens: 1 unclear, 1 discarded" in run.out


def test_a_failed_review_never_looks_clean(small, server):
    server.respond = lambda _: error(401, "who?")
    assert "review failed" in small.check(*server.options(), format="text").out
    assert "Review FAILED" in small.check(*server.options()).err


def test_only_what_changed_is_asked_again(small, server):
    server.respond = lambda _: verdict("contradicted", "def pay(card):")
    first = small.check(*server.options())
    again = small.check(*server.options())
    assert (again.review["cached"], again.review["tokens"], len(server.requests)) == (4, 0, 4)
    assert again.reviewed == first.reviewed
    small.write("tax.py", "RATE = 0.25\n")
    assert small.check(*server.options()).review["requests"] == 2  # the file and its layer
    assert small.check(*server.options(), "--llm-model", "other").review["requests"] == 4


def test_a_symbol_is_read_where_it_now_is(small, server):
    small.graph["nodes"].append(node("function:pay.py:pay", lineRange=[1, 2]))
    server.respond = lambda _: verdict("contradicted", "def pay(card):")
    small.check(*server.options())
    small.write("pay.py", "def other():\n    pass\n" + "\n" * 10 + "def pay(card):\n    card.charge(amount=100)\n")
    server.requests.clear()
    found = {each["subject"]: each["evidence"]["line"] for each in small.check(*server.options()).reviewed}
    assert found["function:pay.py:pay"] == 13
    assert "function pay" not in subjects(server)


def test_a_class_is_told_from_its_constructor(small, server):
    small.write("Till.java", "class Till {\n  Till() {}\n  void open() {}\n}\n")
    small.graph["nodes"].append(node("class:Till.java:Till"))
    assert small.check(*server.options()).review["notSent"] == {}
    assert "void open()" in server.sent


def test_a_cache_that_cannot_be_written_is_told(small, server, monkeypatch):
    monkeypatch.setenv("GRAPHVET_CACHE_DIR", str(small.root / "pay.py"))
    run = small.check(*server.options())
    assert (run.code, run.review["cacheFailed"]) == (0, True)


@pytest.mark.parametrize("budget", [4_000, 7_000, 12_000])
def test_the_budget_holds_when_each_byte_is_a_token_and_each_reply_is_the_longest(small, server, budget):
    add_files(small, 20)
    charged = []

    def costly(request):
        tokens = sum(len(message["content"]) for message in request.body["messages"]) + request.body["max_tokens"]
        charged.append(tokens + 20)
        return Say(SUPPORTED.text, tokens=tokens)

    server.respond = costly
    run = small.check(*server.options(), "--llm-budget", str(budget), "--llm-max-reply", "500")
    assert (run.code, run.review["status"]) == (0, "partial")
    assert budget / 2 < sum(charged) == run.review["tokens"] <= budget
    assert run.review["reviewed"] + run.review["left"] == 24


@pytest.mark.parametrize(
    ("written", "budget", "reply"), [("2,500", 2500, 300), ("8k", 8000, 800), ("50_000", 50_000, 2000)]
)
def test_a_small_budget_shortens_the_replies(small, server, written, budget, reply):
    run = small.check(*server.options(), "--llm-budget", written)
    assert (run.code, run.review["budget"], server.requests[0].body["max_tokens"]) == (0, budget, reply)


def test_a_server_that_counts_more_than_is_possible_stops_the_review(small, server):
    server.respond = lambda _: Say(SUPPORTED.text, tokens=50_000)
    assert (small.check(*server.options()).code, len(server.requests)) == (2, 1)


def test_graphs_share_one_budget(small, server):
    add_files(small, 8)
    other = json.dumps(small.graph).replace("Knows", "Has")
    small.write(".ua/domain-graph.json", other)
    graphs = json.loads(small.check(*server.options(), "--llm-budget", "9000").out)["graphs"]
    assert [graph["review"]["status"] for graph in graphs] == ["complete", "partial"]
    assert 320 * len(server.requests) <= 9_000


def test_a_dry_run_sends_nothing_and_lists_what_a_run_sends(small, server):
    add_files(small, 20)
    options = [*server.options(), "--llm-budget", "6000", "--llm-max-reply", "2000"]
    plan = small.check(*options, "--llm-dry-run").review
    assert (plan["status"], server.requests) == ("dry-run", [])
    assert "would send code from:\n  f0.py\n" in small.check("--llm-dry-run", format="text").out
    done = small.check(*options).review
    assert (done["files"], done["reviewed"]) == (plan["files"], plan["planned"])
    assert len(done["files"]) < 22


def test_the_suspect_and_the_central_go_first(small, server):
    add_files(small, 4)
    small.graph["nodes"][4]["summary"] = "f2.py"
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm first"):
        subprocess.run(["git", *command.split()], cwd=small.root, check=True)
    head = subprocess.run(["git", "rev-parse", "HEAD"], cwd=small.root, check=True, capture_output=True, text=True)
    small.graph["project"]["gitCommitHash"] = head.stdout.strip()
    small.write("f3.py", "VALUE = 'changed'\n")
    small.check(*server.options(), "--llm-concurrency", "1", "--select", "misleading-summary")
    assert subjects(server) == [f"file {name}.py" for name in ("f3", "f2", "pay", "tax", "f0", "f1")]


def test_requests_overlap_up_to_the_limit(small, server):
    add_files(small, 6)
    together, waiting, seen = threading.Barrier(3), [], []

    def respond(request):
        waiting.append(request)
        seen.append(len(waiting))
        together.wait(60)
        waiting.remove(request)
        return SUPPORTED

    server.script, server.respond = [SUPPORTED], respond
    assert small.check(*server.options(), "--llm-concurrency", "3").review["reviewed"] == 10
    assert max(seen) == 3


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--llm-budget", "100"), "budget has no room"),
        (("--no-source",), "needs the code"),
        (("--select", "schema"), "every llm rule is off"),
        (("--llm-base-url", "127.0.0.1:1"), "no http://"),
    ],
)
def test_a_review_that_cannot_start_says_why(small, server, options, said):
    run = small.check(*server.options(), *options)
    assert (run.code, server.requests) == (2, [])
    assert said in run.review["problem"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--review",), "add --llm-provider"),
        (("--review", "--llm-base-url", "http://127.0.0.1:1"), "needs --llm-model"),
        (("--llm-model", "a"), "--llm-model needs --review"),
        (("--review", "--llm-budget", "-1"), "whole number"),
        (("--review", "--llm-timeout", "nan"), "number of seconds"),
        (("--review", "--llm-command", "a", "--llm-model", "b"), "cannot be used with"),
    ],
)
def test_bad_options(small, options, said):
    run = small.check(*options)
    assert run.code == 2
    assert said in run.err


def test_every_description_of_the_example_can_be_reviewed(server):
    run = cli("check", EXAMPLE, "--format", "json", *server.options("anthropic"))
    review = json.loads(run.stdout)["graphs"][0]["review"]
    assert (run.returncode, run.stderr, review["reviewed"]) == (0, "", review["total"])


def test_a_plain_check_imports_nothing_of_the_review():
    script = "import sys; from graphvet.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script, "check", EXAMPLE], capture_output=True, text=True).stdout
    assert "approved" in modules
    assert not {"asyncio", "openai", "anthropic"} & set(modules.split())
