"""Picking the command and running it."""

import os

from graphvet.cli import terminal
from graphvet.cli.main import COULD_NOT_RUN
from graphvet.files.discovery import working_directory
from graphvet.model.errors import GraphvetError


def dispatch(arguments: list[str]) -> int:
    try:
        return _run(arguments)
    except SystemExit as exit_:  # argparse, after --help or a usage error
        return int(exit_.code or 0)
    except GraphvetError as error:
        terminal.complain(str(error))
        return COULD_NOT_RUN
    finally:
        terminal.flush()


def _run(arguments: list[str]) -> int:
    try:
        return _run_plain(arguments) if _is_plain(arguments) else _run_parsed(*_command(arguments))
    except FileNotFoundError:
        working_directory()  # raises a clearer error if that is what is missing
        raise


def _is_plain(arguments: list[str]) -> bool:
    """`gate` and `hook` as other programs call them, with no option. Argparse would add 7% to their time."""
    is_complete = arguments == ["hook"] or (len(arguments) == 3 and arguments[0] == "gate")
    return is_complete and not any(each.startswith("-") for each in arguments)


def _run_plain(arguments: list[str]) -> int:
    if arguments[0] == "hook":
        from graphvet.cli.hook import answer

        return answer()
    from graphvet.cli.gate import write_results

    return write_results(*arguments[1:])


def _run_parsed(command: str, arguments: list[str]) -> int:
    from graphvet.cli.parser import command_module, command_parser

    code: int = command_module(command).run(command_parser(command).parse_intermixed_args(arguments))
    return code


def _command(arguments: list[str]) -> tuple[str, list[str]]:
    from graphvet.cli.parser import COMMANDS, top_parser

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
