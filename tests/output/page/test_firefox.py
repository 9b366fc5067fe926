"""What differs most between browsers: the history, and controls that a browser fills in again."""

import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

from tests.output.support import rendered

FIREFOX = shutil.which("firefox-esr")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr on PATH")


@pytest.fixture
def firefox(tmp_path):
    port = Marionette.check_port_available(0)
    driver = Marionette(bin=FIREFOX, headless=True, port=port, workspace=str(tmp_path), gecko_log=str(tmp_path / "log"))
    driver.start_session()
    yield driver
    driver.cleanup()


def test_reload_back_and_forward(firefox, stale, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def seen():
        Wait(firefox, timeout=30).until(lambda _: firefox.find_elements("css selector", ".tile"))
        controls = [find(f"[name={name}]").get_property("value") for name in ("rule", "search")]
        return controls, [find(part).get_property("textContent") for part in (".crumbs", ".count", ".detail")]

    (tmp_path / "report.html").write_text(rendered("html", stale), encoding="utf-8")
    firefox.set_window_rect(width=1300, height=900)
    firefox.navigate((tmp_path / "report.html").as_uri())
    views = [seen()]
    for selector in ('.tile[aria-label^="shop/:"]', "option[value=wrong-lines]", ".row:nth-child(2)"):
        find(selector).click()
        assert seen() not in views
        views.append(seen())
    firefox.refresh()
    assert seen() == views[-1]
    firefox.navigate("about:blank")
    for view in reversed(views):
        firefox.go_back()
        assert seen() == view
    firefox.go_forward()
    assert seen() == views[1]
