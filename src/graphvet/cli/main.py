"""The entry point: picks the command, and turns whatever goes wrong into one line and an exit code."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from graphvet.cli import terminal
from graphvet.cli.parser import COMMANDS, command_parser, top_parser
from graphvet.model.errors import GraphvetError

COULD_NOT_RUN = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    try:
        command, arguments = _command(list(sys.argv[1:] if argv is None else argv))
        code: int = import_module(f"graphvet.cli.{command}").run(
            command_parser(command).parse_intermixed_args(arguments)
        )
        return code
    except SystemExit as exit_:  # argparse, after --help or a usage error
        return int(exit_.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except GraphvetError as error:
        terminal.complain(str(error))
    except MemoryError:
        terminal.complain("out of memory: the graph is too large for the memory that this process may use")
    except Exception as error:
        if os.environ.get("GRAPHVET_DEBUG"):
            raise
        terminal.complain(f"internal error, please report it ({error!r}); GRAPHVET_DEBUG=1 shows where")
    return COULD_NOT_RUN


def run() -> NoReturn:
    # A run is short and makes millions of objects without cycles: tracing them, and freeing them one by one at
    # the end, would take longer than the checks.
    gc.disable()
    code = main()
    terminal.flush()
    os._exit(code)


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
