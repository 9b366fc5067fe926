"""Compares the processor time of `check` in two versions of graphvet, with an empty cache and with a full one.

    python benchmarks/check_against.py NEW/graphvet OLD/graphvet CHECKOUT...

Install each version alone: msgspec imports typing_extensions if a development tool has brought it along.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

_WARM_RUNS = 3  # the quickest counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("versions", nargs=2, type=os.path.abspath, metavar="GRAPHVET")
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    ratios = []
    for checkout in options.checkouts:
        (cold, warm), (old_cold, old_warm) = (cold_and_warm(version, checkout) for version in options.versions)
        ratios.append((cold / old_cold, warm / old_warm))
        print("{:5.2f} cold {:5.2f} warm  {}".format(*ratios[-1], checkout.name), flush=True)
    print("{:5.2f} cold {:5.2f} warm  median".format(*map(statistics.median, zip(*ratios, strict=True))))


def cold_and_warm(graphvet: str, checkout: Path) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as cache:
        cold, *warm = (seconds_of(graphvet, checkout, cache) for _ in range(1 + _WARM_RUNS))
    return cold, min(warm)


def seconds_of(graphvet: str, checkout: Path, cache: str) -> float:
    environment = os.environ | {"GRAPHVET_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": ""}
    command = [graphvet, "check", "--format", "json"]
    run = subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(run.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{graphvet} failed on {checkout}")
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
