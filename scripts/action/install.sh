#!/usr/bin/env bash
# Installs the action's own copy of graphvet, apart from the job's packages.
set -euo pipefail

# setup-python's builds find their libpython only through this where the tool cache lies elsewhere, as in a container.
# It is set for our own steps alone, so that the job's environment stays as it is.
LD_LIBRARY_PATH=$(dirname "$(dirname "$PYTHON")")/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export LD_LIBRARY_PATH
echo "library-path=$LD_LIBRARY_PATH" >>"$GITHUB_OUTPUT"

home=$(mktemp -d "$RUNNER_TEMP/graphvet.XXXXXX")
# Without -I, Python would take a venv.py or pip.py from the repository that is being checked.
"$PYTHON" -I -m venv "$home"
bin=$home/bin
[[ -d $bin ]] || bin=$home/Scripts
"$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
echo "command=$bin/graphvet" >>"$GITHUB_OUTPUT"
