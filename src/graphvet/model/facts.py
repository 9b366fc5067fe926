"""What parsing one source file yields. Plain data, so it can be cached and sent between processes."""

from msgspec import Struct


class Definition(Struct, frozen=True, array_like=True, gc=False):
    """A name that a file defines, of whatever kind. Lines count from 1 and include both ends."""

    name: str
    start: int  # the declaration itself, below its decorators and doc comments
    end: int
    lead: int  # the first of its decorators, attributes and doc comments; `start` if it has none
    owner: str = ""  # the enclosing class, receiver or namespace
    has_body: bool = True  # false for a prototype, an overload signature or a forward declaration


class Import(Struct, frozen=True, array_like=True, gc=False):
    """One reference to another module, as written."""

    module: str
    line: int
    names: tuple[str, ...] = ()  # the names taken, as the other module calls them; "*" for all
    # "import" is a plain one. The others support an edge but never demand one:
    # "reexport", "type", "dynamic", "mock", "module" (Rust's `mod x;`, Dart's `part`).
    kind: str = "import"


class FileFacts(Struct, frozen=True, array_like=True, gc=False):
    definitions: tuple[Definition, ...] = ()
    imports: tuple[Import, ...] = ()
    imported_names: tuple[str, ...] = ()  # local names bound by imports, aliases included
    exported_names: tuple[str, ...] = ()  # names that it passes on without defining them
    packages: tuple[str, ...] = ()  # the packages or namespaces that it declares
    has_errors: bool = False  # the parser stumbled, so definitions and imports may be missing
    has_opaque_imports: bool = False  # it loads modules by computed names
