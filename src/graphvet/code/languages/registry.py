"""Which language a file is written in. A language's module is imported when its first file is met."""

from functools import cache
from importlib import import_module

from graphvet.code.languages.base import Language

_EXTENSIONS = {
    "python": "py pyi pyw",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "javascript": "js jsx mjs cjs",
    "components": "vue svelte",
    "php": "php phtml",
    "ruby": "rb rake gemspec ru",
    "shell": "sh bash bats",
    "go": "go",
    "rust": "rs",
    "c": "c",
    "cpp": "h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp",
    "csharp": "cs",
    "java": "java",
    "kotlin": "kt kts",
    "swift": "swift",
    "dart": "dart",
}
_BY_EXTENSION = {extension: module for module, listed in _EXTENSIONS.items() for extension in listed.split()}
_BY_NAME = {"__init__.py": "python_package", "__init__.pyi": "python_package", "Rakefile": "ruby", "Gemfile": "ruby"}

# Each `Language.family` that is not its module's name, so that asking for it imports nothing.
_FAMILIES = {
    **dict.fromkeys(("typescript", "tsx", "components"), "javascript"),
    **dict.fromkeys(("java", "kotlin"), "jvm"),
    "python_package": "python",
    "cpp": "c",
}


def language_for(path: str) -> Language | None:
    module = module_for(path)
    return _load(module) if module else None


def family_of(path: str) -> str | None:
    module = module_for(path)
    return _FAMILIES.get(module, module) or None


def module_for(path: str) -> str:
    """Empty if the language is unknown."""
    name = path.rpartition("/")[2]
    _, dot, extension = name.rpartition(".")
    return _BY_NAME.get(name) or (dot and _BY_EXTENSION.get(extension.lower(), ""))


@cache
def _load(module: str) -> Language:
    language: Language = import_module(f"graphvet.code.languages.{module}").LANGUAGE
    return language
