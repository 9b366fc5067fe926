"""The other languages: definitions by universal-ctags, comments and braces by a small scanner."""

import json
import re
import subprocess
from pathlib import Path

from judges.facts import SCRIPTS, Definition, Facts, language_of, lead_of, words_in

_SYMBOLS = {"function", "func", "method", "class", "struct", "interface", "trait", "enum", "singletonMethod"}
_NO_DEFINITIONS = {"package", "packageName", "namespace", "alias", "implementation", "heredoc", "local", "anonMember"}
_SLASHES = r"//[^\n]*|/\*.*?\*/"
_DOUBLE, _SINGLE, _CHARACTER = r'"(?:\\.|[^"\\])*"', r"'(?:\\.|[^'\\])*'", r"'(?:\\.[^'\n]*|[^'\\\n])'"
_SYNTAX = {  # comments, strings
    "shell": (r"(?<!\S)#[^\n]*", rf"{_DOUBLE}|'[^']*'"),
    "Python": (r'#[^\n]*|(?<![^\n]) *r?""".*?"""', f'""".*?"""|{_DOUBLE}|{_SINGLE}'),
    **dict.fromkeys(SCRIPTS, (_SLASHES, r"""`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""")),
    "Ruby": (r"#[^\n]*", f"{_DOUBLE}|{_SINGLE}"),
    "PHP": (rf"{_SLASHES}|#(?!\[)[^\n]*", f"{_DOUBLE}|{_SINGLE}"),
    "Dart": (_SLASHES, f"'''.*?'''|{_DOUBLE}|{_SINGLE}"),
    "Go": (_SLASHES, f"`[^`]*`|{_DOUBLE}|{_CHARACTER}"),
}
_USUAL_SYNTAX = (_SLASHES, rf'""".*?"""|r#".*?"#|R"(?P<tag>\w*)\(.*?\)(?P=tag)"|@"[^"]*"|{_DOUBLE}|{_CHARACTER}')
_BRACES_END = {"Rust", "C#", "Java", "PHP"}  # ctags gives no end for these


def read_tagged(root: Path, texts: dict[str, str], ctags: str) -> dict[str, Facts]:
    found, bare = {}, {}
    for path, text in texts.items():
        code = words_in(without_comments(path, text))
        found[path] = Facts(code, words_in(text) - code)
        bare[path] = without_comments(path, text, keep_strings=False).split("\n")
    lines = {path: text.split("\n") for path, text in texts.items()}
    options = ["--options=NONE", "--quiet", "--output-format=json", "--fields=NFKne", "--sort=no"]
    command = [ctags, *options, "--kinds-C=+p", "--kinds-C++=+p", "-f", "-", "-L", "-"]
    listed = "\n".join(f"./{path}" for path in texts).encode()
    output = subprocess.run(command, cwd=root, input=listed, capture_output=True, check=True).stdout
    for tag in map(json.loads, output.splitlines()):
        path = tag.get("path", "").removeprefix("./")
        if path not in found or tag["kind"] in _NO_DEFINITIONS or tag["name"].startswith(("__anon", "Anonymous")):
            continue
        start, end = min(tag["line"], len(lines[path])), tag.get("end")
        if language_of(path) == "Kotlin" and tag["kind"] == "method" and "fun " not in lines[path][start - 1]:
            continue  # a lambda's parameter
        if end is None and language_of(path) in _BRACES_END:
            end = _closing_line(bare[path], start)
        if end is None and language_of(path) == "shell":
            end = _aligned_brace(lines[path], start)
        definition = Definition(tag["name"], lead_of(lines[path], start), start, end, tag["kind"] in _SYMBOLS)
        found[path].definitions.append(definition)
    return found


def without_comments(path: str, text: str, keep_strings: bool = True) -> str:
    comments, strings = _SYNTAX.get(language_of(path), _USUAL_SYNTAX)

    def replacement(match: re.Match[str]) -> str:
        return match[0] if keep_strings and match["string"] else " " + "\n" * match[0].count("\n")

    return re.sub(f"{comments}|(?P<string>{strings})", replacement, text, flags=re.DOTALL)


def _closing_line(lines: list[str], start: int) -> int | None:
    depth = 0
    for number in range(start, len(lines) + 1):
        for mark in re.findall(r"[][(){};]", lines[number - 1]):
            depth += (mark in "[({") - (mark in "])}")
            if depth <= 0 and mark in "};":
                return number
    return None


def _aligned_brace(lines: list[str], start: int) -> int | None:
    """Shell quoting defeats counting, so go by indentation, and give up at a here-document or a stray line."""
    first = lines[start - 1].rstrip()
    if not first.endswith("{"):
        return start if first.endswith("}") else None
    indent = first[: len(first) - len(first.lstrip())]
    for number in range(start + 1, len(lines) + 1):
        line = lines[number - 1].rstrip()
        if line == indent + "}":
            return number
        if line and not line.removeprefix(indent)[:1].isspace():
            break
    return None
