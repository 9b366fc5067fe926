from scripts.rule_reference import PAGE, reference


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `python scripts/rule_reference.py`"
