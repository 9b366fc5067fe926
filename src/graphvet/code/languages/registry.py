"""Which language a file is written in. A language's module is imported when its first file is met."""

from functools import cache
from importlib import import_module

from graphvet.code.languages.base import Language

_EXTENSIONS = {
    "python.language": "py pyi pyw",
    "javascript.typescript": "ts mts cts",
    "javascript.tsx": "tsx",
    "javascript.language": "js jsx mjs cjs",
    "javascript.components": "vue svelte",
    "php.language": "php phtml",
    "ruby.language": "rb rake gemspec ru",
    "shell.language": "sh bash bats",
    "go.language": "go",
    "rust.language": "rs",
    "c.language": "c",
    "c.cpp": "h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp",
    "csharp.language": "cs",
    "jvm.java": "java",
    "jvm.kotlin": "kt kts",
    "swift.language": "swift",
    "dart.language": "dart",
}
_BY_EXTENSION = {extension: module for module, listed in _EXTENSIONS.items() for extension in listed.split()}
_BY_NAME = {
    **dict.fromkeys(("__init__.py", "__init__.pyi"), "python.package"),
    **dict.fromkeys(("Rakefile", "Gemfile"), "ruby.language"),
}


def language_for(path: str) -> Language | None:
    module = module_for(path)
    return _load(module) if module else None


def family_of(path: str) -> str | None:
    """A family is named after its folder, so asking for it imports nothing."""
    return module_for(path).partition(".")[0] or None


def module_for(path: str) -> str:
    """Empty if the language is unknown."""
    name = path.rpartition("/")[2]
    _, dot, extension = name.rpartition(".")
    return _BY_NAME.get(name) or (dot and _BY_EXTENSION.get(extension.lower(), ""))


@cache
def _load(module: str) -> Language:
    language: Language = import_module(f"graphvet.code.languages.{module}").LANGUAGE
    return language
