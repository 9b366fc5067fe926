"""Kill `graphvet fix --unsafe` at random moments, run two at once, starve it of disk and memory, and count losses.

    python benchmarks/survival.py [--kills 200] [--small-disk DIRECTORY]

`--small-disk` names an empty directory on a file system of a few megabytes, which is filled to the last byte.
Needs POSIX.
"""

import argparse
import json
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

GRAPHVET = [sys.executable, "-m", "graphvet"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}


class Trial:
    def __init__(self, directory, old):
        self.graph, self.removed = directory / "graph.json", directory / "graphvet-removed.json"
        self.old = old
        self.reset()
        started = time.perf_counter()
        self.start().communicate()
        self.seconds = time.perf_counter() - started
        self.new, self.all_removed = self.graph.read_bytes(), self.removed_values()
        assert self.new != old and self.all_removed

    def reset(self):
        for path in self.graph.parent.iterdir():
            path.unlink()
        self.graph.write_bytes(self.old)

    def start(self, **options):
        return subprocess.Popen([*GRAPHVET, "fix", "--unsafe", self.graph], **QUIET, **options)

    def removed_values(self):
        entries = json.loads(self.removed.read_bytes())["removed"] if self.removed.exists() else []
        return {json.dumps(entry["value"]) for entry in entries}

    def outcome(self, process):
        errors = process.communicate()[1]
        content, removed = self.graph.read_bytes(), self.removed_values()
        if b"Traceback" in errors:
            return "FAILED: traceback"
        if content == self.old:
            return "old graph, removed file written" if removed else "old graph"
        return "new graph" if content == self.new and removed == self.all_removed else "FAILED: data lost"


def kills(trial, count):
    chance = random.Random(1)
    for number in range(count):
        trial.reset()
        process = trial.start()
        if number % 2:  # writing is a small part of the run, so every other kill waits for it to begin
            while process.poll() is None and len(os.listdir(trial.graph.parent)) == 1:
                pass
            time.sleep(chance.uniform(0, 0.03))
        else:
            time.sleep(chance.uniform(0, trial.seconds * 1.1))
        process.send_signal(signal.SIGKILL)
        yield trial.outcome(process)


def pairs(trial, count):
    for _ in range(count):
        trial.reset()
        first, second = trial.start(), trial.start()
        first.communicate()
        yield trial.outcome(second)


def limited(trial, limit, sizes):
    for size in sizes:
        trial.reset()
        yield trial.outcome(trial.start(preexec_fn=lambda size=size: resource.setrlimit(limit, (size, size))))


def full_disk(trial):
    for spare in range(0, 2 * len(trial.old), len(trial.old) // 10):
        trial.reset()
        status = os.statvfs(trial.graph.parent)
        trial.graph.with_name("ballast").write_bytes(bytes(max(0, status.f_bavail * status.f_frsize - spare)))
        yield trial.outcome(trial.start())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--small-disk", type=Path)
    args = parser.parse_args()
    if args.small_disk and any(args.small_disk.iterdir()):
        parser.error("--small-disk must be an empty directory")
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "graph.json")
        generate = [sys.executable, Path(__file__).with_name("generate.py"), "2000", sample, "--variant", "dangling"]
        subprocess.run(generate, check=True)
        trial = Trial(Path(scratch), sample.read_bytes())
        runs = {
            "killed": kills(trial, args.kills),
            "two at once": pairs(trial, 20),
            "file size limit": limited(trial, resource.RLIMIT_FSIZE, range(0, len(trial.old), len(trial.old) // 20)),
            "memory limit": limited(trial, resource.RLIMIT_AS, range(32 << 20, 72 << 20, 2 << 20)),
        }
        if args.small_disk:
            runs["full disk"] = full_disk(Trial(args.small_disk, trial.old))
        results = {name: Counter(outcomes) for name, outcomes in runs.items()}
    for name, outcomes in results.items():
        print(f"{name}: {'; '.join(f'{count} {outcome}' for outcome, count in outcomes.most_common())}")
    return any(outcome.startswith("FAILED") for outcomes in results.values() for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
