"""The HTML report in headless Chromium. Every test fails on a script error, a policy violation or a request."""

import shutil

import pytest

import graphvet
from graphvet.model.text import printable
from tests.harness import EXAMPLE, encode, graph, node
from tests.output.support import FAILURES, PAYLOADS, example, flood, hostile, rendered, with_code

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def show(browser, tmp_path):
    pages, problems = [], []
    path = tmp_path / "report.html"

    def show(*reports, failures=(), **context):
        path.write_text(rendered("html", *reports, failures=failures), encoding="utf-8")
        page = browser.new_page(offline=True, **context)
        pages.append(page)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        page.goto(path.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert not problems


def tile(page, path):
    return page.locator(f'.tile[aria-label^="{path}:"]')


def test_the_verdict_the_claims_and_the_map(show):
    report = example()
    page = show(report)
    expect(page.locator("h1")).to_contain_text("Rejected")
    verified = sum(tally.verified for tally in report.source.claims.values())
    expect(page.locator(".totals .verified dd")).to_have_text(str(verified))
    for path, state in {"shop/emails.py": "bad", "shop/pricing.py": "doubtful", "shop/api.py": "good"}.items():
        expect(tile(page, path)).to_have_class(f"tile is-{state}")


def test_a_finding_has_its_claim_code_neighbourhood_and_rule(show):
    page = show(example())
    page.get_by_role("option").filter(has_text="order_total").click()
    expect(page.locator(".fields .marked")).to_have_text("lineRange[5, 9]")
    expect(page.locator(".code .marked").first).to_contain_text("def order_total(")
    expect(page.locator(".around .incoming")).to_contain_text("place_order")
    expect(page.locator(".around .outgoing")).to_contain_text("apply_coupon")
    expect(page.locator(".prose")).to_contain_text("A line range is not where the symbol is")


def test_filters_combine(show):
    page = show(example())
    rows = page.locator(".row")
    page.select_option("[name=rule]", "dangling-edge")
    expect(rows).to_have_count(3)
    page.select_option("[name=fix]", "unsafe fix")
    expect(page.locator(".around li.at-fault .absent")).to_have_text("file:shop/inventory.py")
    page.fill("[name=words]", "no such words")
    expect(rows).to_have_count(0)
    expect(page.locator(".detail")).to_have_text("No finding matches.")


def test_the_map_filters_the_findings(show):
    page = show(example())
    tile(page, "shop/emails.py").click()
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator(".message")).to_contain_text("'shop/emails.py' does not exist")
    tile(page, "web/").click()
    expect(tile(page, "shop/emails.py")).to_have_count(0)
    expect(page.locator(".message")).to_contain_text("web/basket.ts")
    page.locator(".place").click()
    expect(page.locator(".count")).to_have_text("10 findings")
    expect(tile(page, "shop/emails.py")).to_be_visible()


def test_the_keyboard_alone_will_do(show):
    page = show(example())
    expect(tile(page, "shop/")).to_be_visible()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Tab", "Tab")  # the theme and two disclosures come first
    expect(tile(page, "shop/")).to_be_focused()
    press("Enter", "End", "Enter")
    expect(page.locator(".place")).to_contain_text(".py")
    press("Escape", "Escape")
    expect(tile(page, "shop/")).to_be_focused()
    expect(page.locator(".place")).to_be_hidden()
    press("/", *"dangling", "Enter", "ArrowDown")
    expect(page.locator(".message")).to_contain_text("index 42")
    press("Enter")
    expect(page.locator(".detail")).to_be_focused()
    press("Escape", "End")
    expect(page.locator(".message")).to_contain_text("index 44")


def test_hostile_text_stays_text(show):
    report = hostile()
    page = show(report, failures=[(text, text) for text in PAYLOADS])
    expect(page.locator(".tile").first).to_be_visible()
    assert page.locator(".failure p").all_text_contents() == list(map(printable, PAYLOADS))
    page.locator(".list").focus()
    messages = []
    for _ in report.findings:
        messages.append(page.locator(".message").text_content())
        page.keyboard.press("ArrowDown")
    assert sorted(messages) == sorted(printable(finding.message) for finding in report.findings)
    assert page.evaluate("[window.broken, document.images.length, document.scripts.length]") == [None, 0, 2]


def test_hostile_code_stays_text(show, tmp_path):
    line = f"def total(): pass  # {PAYLOADS[0]}{PAYLOADS[2]}"
    (tmp_path / "app.py").write_text("import cart\n")
    (tmp_path / "cart.py").write_text(line)
    value = graph()
    value["nodes"][2]["lineRange"] = [40, 50]
    (tmp_path / "graph.json").write_bytes(encode(value))
    page = show(with_code(tmp_path / "graph.json", tmp_path, "wrong-lines"))
    expect(page.locator(".code .marked")).to_have_text(f"1{line}")
    assert page.evaluate("[window.broken, document.images.length]") == [None, 0]


def test_50_000_findings_keep_the_page_small(show):
    page = show(flood(50_000))
    page.locator(".list").press("End")
    expect(page.locator(".message")).to_contain_text("ghost49999.py")
    expect(page.locator(".row[aria-selected=true]")).to_contain_text("ghost49999.py")
    assert page.locator("*").count() < 1_000
    page.fill("[name=words]", "ghost1234")
    expect(page.locator(".count")).to_have_text("11 of 50,000 findings")


def test_a_directory_of_thousands_opens_bit_by_bit(show):
    page = show(graphvet.check(encode(graph(*(node(f"file:flat/f{index}.py") for index in range(3_000))))))
    group = page.locator(".tile", has_text=" more").first
    before = group.text_content()
    group.click()
    expect(page.locator(".crumbs")).to_contain_text(before)
    expect(page.locator(".tile", has_text=before)).to_have_count(0)


def test_several_graphs_and_a_failure(show):
    page = show(graphvet.check(EXAMPLE), example(), failures=FAILURES)
    expect(page).to_have_title("graphvet: not checked")
    expect(page.locator(".graph:visible .verdict")).to_have_text("Rejected")
    page.get_by_role("button", name="approved").click()
    expect(page.locator(".graph:visible .verdict")).to_have_text("Approved")
    expect(page.locator(".graph:visible .tile").first).to_be_visible()
    expect(page.locator(".failure")).to_be_visible()


def test_a_graph_with_nothing_in_it(show):
    page = show(graphvet.check(b'{"nodes": [], "edges": []}'))
    expect(page.locator(".map")).to_contain_text("No node of this graph names a file")
    expect(page.locator(".claims")).to_contain_text("The code was not read")
    expect(page.locator(".message")).to_be_visible()


def test_dark_follows_the_system_and_the_button(show):
    page = show(example(), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 18, 23)")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")


@pytest.mark.parametrize("make", [example, hostile])
def test_a_phone_needs_no_sideways_scrolling(show, make):
    page = show(make(), viewport={"width": 340, "height": 700})
    expect(page.locator(".tile").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_verdict_needs_no_script(show):
    page = show(example(), java_script_enabled=False)
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator(".totals")).to_be_visible()
    expect(page.locator(".findings")).to_be_hidden()
