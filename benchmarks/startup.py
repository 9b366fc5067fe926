"""Times the short, warm runs in which start-up counts most, on real repositories, in processor time.

    python benchmarks/startup.py CHECKOUT... [--other PATH/TO/ANOTHER/graphvet]

`status` is asked about the file of the graph's middle node. The hook gets a Read event with the graph's first 2,000
lines, up to 100,000 characters. Runs are interleaved, and each figure is a median.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from sync_speed import GRAPHVET

_READ_LINES = 2000
_READ_CHARACTERS = 100_000
_AGAINST = {"gate": "import msgspec", "status": "gate", "hook": "gate", "check": "the other's check"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--other", help="another version of graphvet, to compare `check` with")
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    for checkout in options.checkouts:
        with tempfile.TemporaryDirectory() as scratch:
            seconds = measure(checkout.resolve(), Path(scratch), options)
        for name, each in seconds.items():
            against = _AGAINST.get(name, "")
            ratio = f"{each / seconds[against]:6.2f} times {against}" if against in seconds else ""
            print(f"  {name:<20}{each * 1000:6.0f} ms{ratio}")


def measure(root: Path, scratch: Path, options: argparse.Namespace) -> dict[str, float]:
    graph = min(root.glob(".u*/knowledge-graph.json"))
    text = graph.read_text("utf-8-sig")
    nodes = json.loads(text)["nodes"]
    print(f"{root.name}, {len(nodes):,} nodes")
    files = [node["filePath"] for node in nodes if (root / (node.get("filePath") or "")).is_file()]
    if not files:
        sys.exit(f"{graph} names no file that exists, so there is nothing to ask `status` about")
    response = {"file": {"content": "\n".join(text.split("\n")[:_READ_LINES])[:_READ_CHARACTERS]}}
    event = scratch / "event.json"
    event.write_text(
        json.dumps({"tool_name": "Read", "tool_input": {"file_path": str(graph)}, "tool_response": response})
    )
    commands = {
        "import msgspec": [sys.executable, "-c", "import msgspec"],
        "gate": [GRAPHVET, "gate", graph, scratch / "results.json"],
        "status": [GRAPHVET, "status", files[len(files) // 2]],
        "hook": [GRAPHVET, "hook"],
        "check": [GRAPHVET, "check"],
    }
    if options.other:
        commands["the other's check"] = [options.other, "check"]

    def seconds_of(command: list) -> float:
        cache = scratch / ("other" if command[0] == options.other else "cache")
        environment = os.environ | {"GRAPHVET_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": ""}
        with event.open() as stdin:
            quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
            _, status, usage = os.wait4(
                subprocess.Popen(command, cwd=root, env=environment, stdin=stdin, **quiet).pid, 0
            )
        if os.waitstatus_to_exitcode(status) not in ((0, 1) if command[1] == "check" else (0,)):
            sys.exit(f"{' '.join(map(str, command))} failed")
        return usage.ru_utime + usage.ru_stime

    rounds = [list(map(seconds_of, commands.values())) for _ in range(1 + options.repeats)][1:]  # the first is cold
    return dict(zip(commands, map(statistics.median, zip(*rounds, strict=True)), strict=True))


if __name__ == "__main__":
    main()
