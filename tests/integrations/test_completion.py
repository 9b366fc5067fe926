import shlex
import shutil
import subprocess

import pytest

from graphvet.cli.parser import COMMANDS, command_parser
from tests.harness import cli

CASES = [
    ("graphvet ch", {"check"}),
    ("graphvet fix --uns", {"--unsafe"}),
    ("graphvet --stri", {"--strict"}),
    ("graphvet check --format js", {"json"}),
    ("graphvet check --select dangling-e", {"dangling-edge"}),
    ("graphvet rule wrong", {"wrong-lines"}),
    ("graphvet check --root my", {"my dir"}),
    ("graphvet check --strict my", {"my dir", "my.json"}),
]


@pytest.fixture(scope="module")
def scripts():
    return {shell: cli("completion", shell).stdout for shell in ("bash", "zsh", "fish")}


def run_in(shell, text, directory):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    (directory / "my dir").mkdir()
    (directory / "my.json").touch()
    return subprocess.run(
        [shutil.which(shell), "-c", text], cwd=directory, capture_output=True, text=True, check=True
    ).stdout


def test_every_option_is_in_every_script(scripts):
    flags = {flag for name in COMMANDS for action in command_parser(name)._actions for flag in action.option_strings}
    for flag in (flag for flag in flags if flag.startswith("--")):
        assert flag in scripts["bash"]
        assert flag in scripts["zsh"]
        assert f"-l {flag[2:]} " in scripts["fish"]


@pytest.mark.parametrize(("line", "expected"), CASES)
def test_bash(scripts, tmp_path, line, expected):
    ask = f'COMP_WORDS=({line}); COMP_CWORD={line.count(" ")}; _shtab_graphvet; printf "%s\\n" "${{COMPREPLY[@]}}"'
    assert set(run_in("bash", scripts["bash"] + ask, tmp_path).splitlines()) == expected


@pytest.mark.parametrize(("line", "expected"), CASES)
def test_fish(scripts, tmp_path, line, expected):
    offered = run_in("fish", f"{scripts['fish']}complete -C {shlex.quote(line)}", tmp_path).splitlines()
    assert expected <= {each.split("\t")[0].rstrip("/") for each in offered}


def test_zsh_registers_it(scripts, tmp_path):
    (tmp_path / "_graphvet").write_text(scripts["zsh"])
    text = "fpath+=$PWD; autoload compinit; compinit -u -D; zsh -n _graphvet && print $_comps[graphvet]"
    assert run_in("zsh", text, tmp_path) == "_graphvet\n"
