"""TypeScript, JavaScript and the script blocks of Vue and Svelte, by the TypeScript compiler."""

import json
import subprocess
from pathlib import Path

from judges.facts import Definition, Facts, Import, words_in


def read_scripts(root: Path, tracked: set[str], texts: dict[str, str], compiler: Path) -> dict[str, Facts]:
    if not texts:
        return {}
    request = json.dumps({"root": str(root), "tracked": sorted(tracked), "texts": texts})
    command = ["node", str(Path(__file__).with_suffix(".cjs")), str(compiler)]
    output = subprocess.run(command, input=request.encode(), stdout=subprocess.PIPE, check=True).stdout
    found = {}
    for path, file in json.loads(output).items():
        code = words_in(file["code"])
        found[path] = Facts(
            code,
            words_in(texts[path]) - code,
            [Definition(*each) for each in file["definitions"]],
            [Import(*each) for each in file["imports"]],
            set(file["imported"]),
            set(file["exported"]),
            is_complete=True,
        )
    return found
