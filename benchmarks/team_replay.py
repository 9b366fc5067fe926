"""Replays real commits as a team would make them: two branches at a time, each ending in a squash merge.

    python benchmarks/team_replay.py CHECKOUT... [--way action|hook]

It starts at the latest graph that has enough commits after it. Each commit becomes a branch off main with that commit's
version of the files that it changed. Where two branches conflict in the code, the real history settles it.

action: branches leave the graph alone, there is no merge driver, and main is synced after each merge.
hook: `graphvet init` has set up the driver and the hook, and each branch syncs and describes on its own.

A script answers every plan of `describe` with a made-up text, so this says nothing of the quality of prose.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from history import GRAPHS

DATA = (".ua/", ".understand-anything/")
CODE = ("--", ".", *(f":!{directory}" for directory in DATA))
ENVIRONMENT = os.environ | {
    "PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_{key}": "replay" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")},
}


class Replay:
    def __init__(self, checkout: Path, root: str, way: str) -> None:
        self.root, self.way = root, way
        self.counts: Counter[str] = Counter()
        self.git("clone", "-q", "--shared", "--no-checkout", str(checkout.resolve()), ".")

    def run(self, *command: str, stdin: str = "", worst: int = 0) -> str:
        done = subprocess.run(command, cwd=self.root, env=ENVIRONMENT, input=stdin, capture_output=True, text=True)
        if not 0 <= done.returncode <= worst or "graphvet: " in done.stderr:
            sys.exit(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr}")
        return done.stdout

    def git(self, *arguments: str) -> str:
        return self.run("git", *arguments)

    def graphvet(self, *arguments: str) -> Any:
        return json.loads(self.run("graphvet", *arguments, worst=1))

    def changed(self, *revisions: str) -> list[str]:
        return self.git("diff", "-z", "--name-only", "--no-renames", *revisions, *CODE).split("\0")[:-1]

    def commits(self, count: int) -> list[str]:
        """The commit with the graph, and the next ones that changed the code."""
        for start in self.git("rev-list", "--first-parent", "HEAD", "--", *GRAPHS).split():
            later = self.git("rev-list", "--first-parent", "--reverse", f"{start}..HEAD", *CODE).split()
            if len(later) >= count and self.git("ls-tree", start, "--", *GRAPHS):
                return [start, *later[:count]]
        sys.exit(f"no graph has {count} commits after it")

    def replay(self, count: int) -> None:
        start, *commits = self.commits(count)
        self.git("switch", "-qC", "replay", start)
        if self.way == "hook":
            self.run("graphvet", "init", "--yes", "--hook", "--no-workflow")
            # The replayed commits may replace .gitattributes.
            Path(self.root, ".git/info/attributes").write_bytes(Path(self.root, ".gitattributes").read_bytes())
            self.git("clean", "-qf", ".gitattributes")
            self.git("checkout", ".")
        self.run("graphvet", "sync", worst=1)
        self.describe()
        self.counts.clear()
        for first, second in zip(commits[::2], commits[1::2], strict=True):
            files = [self.make_branch(commit) for commit in (first, second)]
            self.squash(first, set(files[0]), set())
            self.squash(second, set(files[1]), set(files[0]) & set(files[1]))
            # As in a fresh clone, the commits of squashed branches are gone.
            self.git("reflog", "expire", "--expire=now", "--all")
            self.git("prune", "--expire=now")

    def make_branch(self, commit: str) -> list[str]:
        self.git("switch", "-qc", f"branch-{commit}", "replay")
        files = self.changed(f"{commit}^", commit)
        self.take(commit, files)
        self.git("commit", "-q", "--allow-empty", "-m", "Work")
        if self.way == "hook":
            self.describe()
        self.git("switch", "-q", "replay")
        return files

    def take(self, commit: str, files: list[str]) -> None:
        if differing := set(files).intersection(self.changed("--cached", commit)):
            options = (f"--source={commit}", "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul")
            self.run("git", "--literal-pathspecs", "restore", *options, stdin="\0".join(differing))

    def squash(self, commit: str, files: set[str], changed_by_both: set[str]) -> None:
        self.run("git", "merge", "-q", "--squash", f"branch-{commit}", worst=1)
        conflicts = self.git("diff", "-z", "--name-only", "--diff-filter=U").split("\0")
        self.counts["conflicts left in the graph"] += sum(path.startswith(DATA) for path in conflicts)
        self.git("add", "-A")
        self.take(commit, self.changed("--cached", commit))
        self.git("-c", f"core.hooksPath={os.devnull}", "commit", "-q", "--allow-empty", "-m", "Squash")
        self.git("branch", "-qD", f"branch-{commit}")
        self.judge_pull_request(files | set(self.changed("HEAD^", "HEAD")))
        self.run("graphvet", "post-commit" if self.way == "hook" else "sync", worst=1)
        for item in self.describe():
            if self.way == "hook" and item["reason"] == "changed" and item["path"] not in changed_by_both:
                self.counts["texts asked for again, in a file that one branch alone changed"] += 1
                print(f"    {commit[:8]} asked again: {item['id']!a}")

    def judge_pull_request(self, files: set[str]) -> None:
        """HEAD is the test merge that GitHub would check."""
        self.counts["pull requests"] += 1
        for graph in self.graphvet("check", "--since", "HEAD^", "--format", "json")["graphs"]:
            self.counts["pull requests rejected"] += not graph["approved"]
            self.counts["old findings left out"] += graph["since"]["known"]
            for finding in graph["findings"]:
                self.counts["findings reported"] += 1
                text = f"{finding['subject']} {finding['message']} {finding.get('evidence', {}).get('file')}"
                if finding["rule"] != "stale-graph" and not any(path in text for path in files):
                    self.counts["findings that name no changed file"] += 1
                    print(f"    {finding['rule']}: {finding['message'][:200]!a}")

    def describe(self) -> list[Any]:
        plan = self.graphvet("describe", "--plan")
        answers = []
        for item in plan["items"]:
            self.counts["texts written"] += 1
            text = f"Scripted answer {self.counts['texts written']} on {plan['commit'][:7]}."
            answers.append({"id": item["id"]} | ({"remove": True} if item["reason"] == "gone" else {"text": text}))
        if answers:
            self.run("graphvet", "describe", "--apply", "-", stdin=json.dumps(plan | {"items": answers}))
        self.git("add", "-A")
        if self.git("status", "--porcelain"):
            self.git("commit", "-q", "-m", "Graph")
        self.counts["graph commits that asked for another sync"] += bool(self.git("status", "--porcelain"))
        return list(plan["items"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path, nargs="+")
    parser.add_argument("--way", choices=("action", "hook"), action="append")
    parser.add_argument("--pairs", type=int, default=25, help="of commits")
    parser.add_argument("--keep", action="store_true", help="leave the replayed repositories in place")
    options = parser.parse_args()
    for checkout in options.checkouts:
        for way in options.way or ("action", "hook"):
            with tempfile.TemporaryDirectory() as scratch:
                replay = Replay(checkout, tempfile.mkdtemp(dir=None if options.keep else scratch), way)
                print(f"{checkout.name}, {way}, in {replay.root}", flush=True)
                replay.replay(2 * options.pairs)
                for graph in replay.graphvet("check", "--format", "json")["graphs"]:
                    print(f"  {graph['path']}: current {graph['health']['current']:.3f}, approved {graph['approved']}")
                print("".join(f"  {count:6,} {name}\n" for name, count in replay.counts.items()), flush=True)


if __name__ == "__main__":
    main()
