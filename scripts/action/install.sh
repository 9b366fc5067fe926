#!/usr/bin/env bash
# Installs the action's own copy of graphvet, apart from the job's packages.
set -euo pipefail

home=$(mktemp -d "$RUNNER_TEMP/graphvet.XXXXXX")
# Without -I, Python would take a venv.py or pip.py from the repository that is being checked.
"$PYTHON" -I -m venv "$home"
bin=$home/bin
[[ -d $bin ]] || bin=$home/Scripts
"$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
echo "command=$bin/graphvet" >>"$GITHUB_OUTPUT"
