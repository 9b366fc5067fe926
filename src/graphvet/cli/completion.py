"""`graphvet completion`: shell scripts, made from the commands' own parsers so that they cannot fall behind."""

from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Iterator

from msgspec import Struct

from graphvet.cli import terminal
from graphvet.cli.parser import COMMANDS, command_parser
from graphvet.rules.catalog import FAMILIES, all_rules

EXAMPLES = """\
examples:
  graphvet completion bash > ~/.local/share/bash-completion/completions/graphvet
  graphvet completion zsh > ~/.zfunc/_graphvet     with ~/.zfunc in fpath, before compinit
  graphvet completion fish > ~/.config/fish/completions/graphvet.fish"""

_FILE_METAVARS = {"FILE", "PATH", "GRAPH", "RESULTS", "OLD", "NEW"}


class _Argument(Struct):
    flags: list[str]  # none for a positional argument
    help: str
    value: str  # "" if it takes none; else "file", "directory", "word", "list" (words with commas) or "text"
    words: str = ""  # with spaces between


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), metavar="SHELL", help="bash, zsh or fish")


def run(args: Namespace) -> int:
    commands = {
        name: [_argument(name, action) for action in command_parser(name)._actions if action.help != SUPPRESS]
        for name in COMMANDS
    }
    script = {"bash": _bash, "zsh": _zsh, "fish": _fish}[args.shell](commands)
    terminal.say("".join(f"{line}\n" for line in script))
    return 0


def _argument(command: str, action: Action) -> _Argument:
    metavars = set(str(action.metavar).split("|"))
    words: list[str] = []
    if action.nargs == 0:
        value = ""
    elif action.choices:
        value, words = "word", list(action.choices)
    elif "RULES" in metavars or command == "rule":
        value, words = "list" if action.option_strings else "word", [*FAMILIES, *(rule.name for rule in all_rules())]
    else:
        value = "file" if metavars & _FILE_METAVARS else "directory" if "DIR" in metavars else "text"
    return _Argument(list(action.option_strings), action.help or "", value, " ".join(words))


def _bash(commands: dict[str, list[_Argument]]) -> Iterator[str]:
    yield """\
_graphvet() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} command=${COMP_WORDS[1]}
    local kind=text words= flags= start= line
    # Bash splits --format=json in three.
    if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD-2]}; fi
    case $command in"""
    # With no command, graphvet runs `check`.
    for name, arguments in sorted(commands.items(), key=lambda entry: entry[0] == "check"):
        positional = next((argument for argument in arguments if not argument.flags), _Argument([], "", "text"))
        yield f"    {'*' if name == 'check' else name})"
        yield f"        flags='{' '.join(flag for argument in arguments for flag in argument.flags)}'"
        yield "        case $before in"
        for argument in arguments:
            if argument.flags and argument.value:
                yield f"        {'|'.join(argument.flags)}) kind={argument.value} words='{argument.words}' flags= ;;"
        yield f"        *) kind={positional.value} words='{positional.words}' ;;"
        yield "        esac ;;"
    yield f"""\
    esac
    if [[ $COMP_CWORD == 1 && $word != [./~]* && $word != */* ]]; then
        kind=word words='{" ".join(commands)}' flags="$flags --version"
    fi
    if [[ $word == -* && $flags ]]; then kind=word words=$flags; fi
    if [[ $kind == list && $word == *,* ]]; then start=${{word%,*}}, word=${{word##*,}}; fi
    COMPREPLY=()
    while IFS= read -r line; do COMPREPLY+=("$start$line"); done < <(
        case $kind in
        word|list) compgen -W "$words" -- "$word" ;;
        file) compgen -f -- "$word" ;;
        directory) compgen -d -- "$word" ;;
        esac
    )
    if [[ $kind == file || $kind == directory ]]; then compopt -o filenames 2>/dev/null; fi
    return 0
}}
complete -F _graphvet graphvet"""


def _zsh(commands: dict[str, list[_Argument]]) -> Iterator[str]:
    def quoted(text: str) -> str:
        return "'" + text.replace("'", "'\\''") + "'"

    yield "#compdef graphvet\n\n_graphvet() {\n    local command=check\n    local -a commands=("
    yield from (f"        {quoted(f'{name}:{COMMANDS[name]}')}" for name in commands)
    yield """\
    )
    if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
        _describe command commands || _files
        return
    elif (( ${commands[(I)${(b)words[2]}:*]} )); then
        command=$words[2]
        shift words
        (( CURRENT-- ))
    fi
    case $command in"""
    for name, arguments in commands.items():
        yield f"    {name}) _arguments -S \\"
        for argument in arguments:
            actions = {"file": "_files", "directory": "_files -/", "text": " "}
            actions |= {"word": f"({argument.words})", "list": f"_sequence compadd - {argument.words}"}
            value = f":{argument.value}:{actions[argument.value]}" if argument.value else ""
            described = argument.help.replace("[", "\\[").replace("]", "\\]")
            for flag in argument.flags:
                repeats = "*" if argument.value == "list" else ""
                equals = "=" if value and flag.startswith("--") else ""
                yield f"        {quoted(f'{repeats}{flag}{equals}[{described}]{value}')} \\"
        if positional := next((argument for argument in arguments if not argument.flags), None):
            specification = "*:file:_files" if positional.value == "file" else f"1:word:({positional.words})"
            yield f"        {quoted(specification)} \\"
        yield "        ;;"
    yield """\
    esac
}

if [[ $funcstack[1] == _graphvet ]]; then _graphvet "$@"; else compdef _graphvet graphvet; fi"""


def _fish(commands: dict[str, list[_Argument]]) -> Iterator[str]:
    def quoted(text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    yield f"""\
function __graphvet_runs
    set -l command (commandline -opc)[2]
    contains -- "$command" {" ".join(commands)}; or set command check
    test "$command" = $argv[1]
end
function __graphvet_list
    set -l start (commandline -ct | string replace -r -- '^--[a-z-]+=' '' | string replace -r -- '[^,]*$' '')
    printf '%s\\n' "$start"$argv
end"""
    for name in commands:
        yield f"complete -c graphvet -n 'test (count (commandline -opc)) = 1' -a {name} -d {quoted(COMMANDS[name])}"
    for name, arguments in commands.items():
        start = f"complete -c graphvet -n '__graphvet_runs {name}'"
        if not any(argument.value == "file" and not argument.flags for argument in arguments):
            yield f"{start} -f"
        for argument in arguments:
            flags = [f"-l {flag[2:]}" if flag.startswith("--") else f"-s {flag[1:]}" for flag in argument.flags]
            values = {"": "", "file": "-r -F", "directory": "-x -a '(__fish_complete_directories)'", "text": "-x"}
            values |= {"word": f"-x -a '{argument.words}'", "list": f"-x -a '(__graphvet_list {argument.words})'"}
            if flags:
                yield " ".join(filter(None, [start, *flags, values[argument.value], "-d", quoted(argument.help)]))
            elif argument.words:
                yield f"{start} -a '{argument.words}'"
