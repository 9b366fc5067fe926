import pytest

from scripts import rule_reference
from scripts.rule_reference import PAGE, main, reference


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `python scripts/rule_reference.py`"


def test_only_a_bare_run_writes_the_page(tmp_path, monkeypatch):
    page = tmp_path / "rules.md"
    monkeypatch.setattr(rule_reference, "PAGE", page)
    with pytest.raises(SystemExit):
        main(["--help"])
    assert (main(["--check"]), page.exists()) == (1, False)
    assert (main([]), main(["--check"])) == (0, 0)
