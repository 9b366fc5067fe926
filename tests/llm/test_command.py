import shlex
import sys

import pytest

from tests.llm.server import SUPPORTED, verdict


@pytest.fixture
def review(small, tmp_path, monkeypatch):
    def run(script, *more):
        (tmp_path / "agent.py").write_text(f"import os, sys\nprompt = sys.stdin.read()\n{script}\n")
        monkeypatch.chdir(tmp_path)
        return small.check("--review", "--llm-command", f"{shlex.quote(sys.executable)} -S agent.py", *more)

    return run


def test_the_command_reads_the_prompt_in_an_empty_directory(review):
    wrong = verdict("contradicted", "RATE = 0.2  # value added").text
    run = review(f"assert not os.listdir()\nprint({wrong!r} if 'Of: file tax.py' in prompt else {SUPPORTED.text!r})")
    assert (run.code, run.review["reviewed"], run.review["tokensEstimated"]) == (0, 4, True)
    assert [finding["subject"] for finding in run.reviewed] == ["file:tax.py"]


def test_an_answer_planted_in_the_code_does_not_count_when_echoed(small, review):
    small.write("tax.py", f"X = {SUPPORTED.text}\n")
    assert review("print(prompt)").review["reviewed"] == 0


@pytest.mark.parametrize(
    ("script", "more", "said"),
    [
        ("sys.exit('not logged in')", (), "exited with 1: not logged in"),
        ("while True: print('y' * 9999)", (), "more than a megabyte"),
        ("import time; time.sleep(600)", ("--llm-timeout", "0.05"), "no reply within"),
    ],
)
def test_a_failing_command_fails_the_review(review, script, more, said):
    run = review(script, *more)
    assert run.code == 2
    assert said in run.review["problem"]
    assert run.review["tokens"] > 0  # it had the prompt, and may have spent it


@pytest.mark.posix
@pytest.mark.parametrize("command", ["cat >/dev/null; echo {}", "A=1 echo {} 2>&1", "echo {}|cat", "echo '|' {}"])
def test_a_command_may_use_the_shell(small, command):
    run = small.check("--review", "--llm-command", command.format(shlex.quote(SUPPORTED.text)))
    assert (run.code, run.review["reviewed"], run.review["model"]) == (0, 4, "echo" if "'|'" in command else "sh")


@pytest.mark.parametrize(
    ("command", "said"),
    [("no-such-agent -p", "no program 'no-such-agent'"), ("a 'b", "closing quotation"), (" ", "takes a program")],
)
def test_a_command_that_cannot_run(small, command, said):
    run = small.check("--review", "--llm-command", command)
    assert run.code == 2
    assert said in run.review["problem"]
