"""Drive one hypothesis property with atheris, which steers by coverage.

pip install atheris
python -m tests.fuzz.run reader -max_total_time=600
"""

import sys
from importlib import import_module

OWN_TARGETS = {
    "reader": "tests.fuzz.targets:any_bytes_are_read_or_refused",
    "ids": "tests.fuzz.targets:ids_match_only_nodes_that_exist",
    "imports": "tests.fuzz.targets:imports_resolve_inside_the_project",
}
TARGETS = OWN_TARGETS | {
    "recover": "tests.test_properties:test_strict_decoding_and_recovery_agree",
    "positions": "tests.test_properties:test_line_and_column_lead_to_the_value",
    "fix": "tests.test_properties:test_fix_keeps_its_promises",
}


def target(name):
    module, _, function = TARGETS[name].partition(":")
    return getattr(import_module(module), function)


if __name__ == "__main__":
    if sys.argv[1:2] and sys.argv[1] in TARGETS:
        import pkgutil

        import atheris

        with atheris.instrument_imports(include=["graphvet"]):
            package = import_module("graphvet")
            for found in pkgutil.walk_packages(package.__path__, "graphvet."):
                if ".llm" not in found.name:
                    import_module(found.name)
        import_module("tests.conftest")
        # A strategy needs a few hundred bytes before it yields anything.
        atheris.Setup([sys.argv[0], "-len_control=0", *sys.argv[2:]], target(sys.argv[1]).hypothesis.fuzz_one_input)
        atheris.Fuzz()
    sys.exit(f"usage: python -m tests.fuzz.run {{{','.join(TARGETS)}}} [libFuzzer options]")
