"""Picking the command and running it."""

import os

from graphvet.cli import terminal
from graphvet.cli.main import COULD_NOT_RUN
from graphvet.cli.parser import COMMANDS, command_module, command_parser, top_parser
from graphvet.files.discovery import working_directory
from graphvet.model.errors import GraphvetError


def dispatch(arguments: list[str]) -> int:
    try:
        return _run(*_command(arguments))
    except SystemExit as exit_:  # argparse, after --help or a usage error
        return int(exit_.code or 0)
    except GraphvetError as error:
        terminal.complain(str(error))
        return COULD_NOT_RUN
    finally:
        terminal.flush()


def _run(command: str, arguments: list[str]) -> int:
    args = command_parser(command).parse_intermixed_args(arguments)
    try:
        code: int = command_module(command).run(args)
    except FileNotFoundError:
        working_directory()  # raises a clearer error if that is what is missing
        raise
    return code


def _command(arguments: list[str]) -> tuple[str, list[str]]:
    first = arguments[0] if arguments else "."
    if first in COMMANDS:
        return first, arguments[1:]
    if first in ("-h", "--help", "-V", "--version", "help"):
        if first == "help" and arguments[1:2] and arguments[1] in COMMANDS:
            return arguments[1], ["--help"]
        top_parser().parse_args(["--help" if first == "help" else first])
    if not first.startswith("-") and first.isalpha() and not os.path.lexists(first):
        from graphvet.model.text import did_you_mean

        hint = did_you_mean(first, list(COMMANDS)) or "; `graphvet --help` lists the commands"
        raise GraphvetError(f"'{first}' is neither a command nor a path{hint}")
    return "check", arguments
