"""Lists what programs may rely on, one fact to a line, by using the installed graphvet as they would.

At a release, `python tests/released/surface.py > tests/released/surface.txt` records it.
"""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import graphvet

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "shop"
FLAWED = "flawed-graph.json --root ."
RUNS = [
    "",
    "--version",
    f"check {FLAWED} --format json",
    f"check {FLAWED} --format json --no-source --select noncanonical-value --strict",
    "check missing.json --format json",
    "check --format json --llm-dry-run",
    "check --no-such-flag",
    f"fix {FLAWED} --diff",
    f"fix {FLAWED} --unsafe --format json -o {{scratch}}/graph.json",
    f"check {FLAWED} --format json --write-baseline {{scratch}}/baseline.json",
    "diff flawed-graph.json . --format json",
    "diff . .",
    "diff missing.json .",
    "gate flawed-graph.json -",
    "gate flawed-graph.json {scratch}/results.json --decision -",
    "gate missing.json -",
    "rule no-such-rule",
    "hook",
]
# These objects are counts by a name that depends on the graph.
COUNTS = {"nodeTypes", "edgeTypes", "fixed", "skipped", "notSent", "unverifiedReasons"}
ATTRIBUTES = {
    "report": "path approved findings stats",
    "finding": "rule severity message pointer line column subject fix suggestion drift",
    "repair": "report approved changed data before after fixed skipped written removed_file",
    "validation": "success data issues fatal",
    "issue": "level category message path",
    "auto_fix": "data issues",
}


def run(line):
    command = [sys.executable, "-m", "graphvet", *line]
    return subprocess.run(command, cwd=EXAMPLE, input="", capture_output=True, encoding="utf-8", timeout=120)


def library():
    for name in graphvet.__all__:
        yield f"name {name}"
        if inspect.isfunction(function := getattr(graphvet, name)):
            for place, argument in enumerate(inspect.signature(function).parameters.values()):
                position = "" if argument.kind == argument.KEYWORD_ONLY else f" at {place}"
                default = "" if argument.default is argument.empty else f" = {argument.default!r}"
                yield f"argument {name} {argument.name}{position}{default}"
    graph = json.loads((EXAMPLE / "flawed-graph.json").read_bytes())
    results = {"report": graphvet.check(graph), "repair": graphvet.fix(graph)}
    results |= {"validation": graphvet.validate_graph(graph), "auto_fix": graphvet.auto_fix_graph(graph)}
    results |= {"finding": results["report"].findings[0], "issue": results["validation"].issues[0]}
    for kind, names in ATTRIBUTES.items():
        yield from (f"attribute {kind}.{name}" for name in names.split() if hasattr(results[kind], name))


def flags():
    for command in re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", run(["--help"]).stdout):
        text = run([command, "--help"]).stdout
        yield f"command {command}"
        for spellings in re.findall(r"(?m)^  (-\S+(?:,? \S+)*)", text):
            takes = " VALUE" if " " in spellings.replace(", ", "") else ""
            yield from (f"flag {command} {flag}{takes}" for flag in re.findall(r"(?<!\S)-[\w-]+", spellings))
        for names in re.findall(r"--format FORMAT  +([\w,\s]+)", text):
            yield from (f"format {command} {name}" for name in re.findall(r"\w+", names))


def rules():
    for family, listed in re.findall(r"(?m)^(\w+)\n((?:  .*\n)+)", run(["rule"]).stdout):
        yield from (f"rule {family} {name} {level}" for name, level in re.findall(r"(?m)^  (\S+) +(\w+)", listed))


def runs(scratch):
    for line in RUNS:
        result = run([word.format(scratch=scratch) for word in line.split()])
        yield f"exit {result.returncode} graphvet {line}".strip()
        if result.stdout.startswith("{"):
            yield from (f"key {line.split()[0]} {key}" for key in keys(json.loads(result.stdout)))


def keys(value, path=""):
    """Each key of a JSON value, with the type of what it holds."""
    if path:
        yield f"{path} {type(value).__name__}"
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict) and path.rpartition(".")[2] not in COUNTS:
        for key, item in value.items():
            yield from keys(item, f"{path}.{key}")


def surface(scratch):
    return {*library(), *flags(), *rules(), *runs(scratch)}


if __name__ == "__main__":
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as directory:
        print(*sorted(surface(directory)), sep="\n")
