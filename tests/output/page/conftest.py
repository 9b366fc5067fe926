"""The page in headless Chromium. Every test fails on a script error, a policy violation or a request."""

import shutil

import pytest

from tests.output.page.support import stale_shop, with_its_code
from tests.output.support import rendered

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def stale(tmp_path_factory):
    return with_its_code(stale_shop(tmp_path_factory.mktemp("stale")))


@pytest.fixture
def show(browser, tmp_path):
    pages, problems = [], []
    path = tmp_path / "report.html"

    def show(*reports, view="", failures=(), **context):
        path.write_text(rendered("html", *reports, failures=failures), encoding="utf-8")
        page = browser.new_page(offline=True, **context)
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        page.goto(path.as_uri() + f"#{view}" * bool(view))
        return page

    yield show
    for page in pages:
        page.close()
    assert not problems
