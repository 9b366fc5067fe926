"""`graphvet completion`: shell scripts, made from the commands' own parsers so that they cannot fall behind."""

from argparse import ArgumentParser, Namespace

import shtab

from graphvet.cli import terminal
from graphvet.cli.parser import COMMANDS, command_parser
from graphvet.rules.catalog import FAMILIES, all_rules

EXAMPLES = """\
examples:
  graphvet completion bash > ~/.local/share/bash-completion/completions/graphvet
  graphvet completion zsh > ~/.zfunc/_graphvet     with ~/.zfunc in fpath, before compinit
  graphvet completion fish > ~/.config/fish/completions/graphvet.fish"""

_FILE_METAVARS = {"FILE", "PATH", "GRAPH", "RESULTS", "OLD", "NEW", "BASE", "OURS", "THEIRS"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), metavar="SHELL", help="bash, zsh or fish")


def run(args: Namespace) -> int:
    parser = ArgumentParser(prog="graphvet")
    parser.add_argument("-V", "--version", action="version")
    for action in _completable("check")._actions:  # with no command, graphvet runs `check`
        if action.option_strings and action.dest != "help":
            parser._add_action(action)
    commands = parser.add_subparsers()
    for name, description in COMMANDS.items():
        commands.add_parser(name, help=description, parents=[_completable(name)], add_help=False)
    terminal.say(shtab.complete(parser, args.shell) + "\n")
    return 0


def _completable(command: str) -> ArgumentParser:
    """The command's parser, with what shtab needs to offer files, directories and rules."""
    parser = command_parser(command)
    for action in parser._actions:
        metavars = set(str(action.metavar).split("|"))
        if "RULES" in metavars or (command, action.dest) == ("rule", "name"):
            action.choices = [*FAMILIES, *(rule.name for rule in all_rules())]
        elif metavars & {*_FILE_METAVARS, "DIR"}:
            vars(action)["complete"] = shtab.DIRECTORY if "DIR" in metavars else shtab.FILE
    return parser
