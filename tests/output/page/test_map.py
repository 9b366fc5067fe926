"""The map, and the panel that explains it."""

from playwright.sync_api import expect

import graphvet
from tests.harness import encode, graph, node
from tests.output.page.support import tile, wide_tree
from tests.output.support import example


def test_each_colour_has_its_reason(show, stale):
    page = show(stale)
    for path, colour, why in (
        ("shop/pricing.py", "shifted", "sync mends this"),
        ("shop/catalog.py", "untrue", "find_product gone"),
        ("web/money.ts", "untrue", "whose code is gone"),
        ("shop/payments.py", "prose", "it has other parameters"),
        ("shop/refunds.py", "absent", "that the graph leaves out"),
        ("shop/api.py", "good", "current"),
    ):
        expect(tile(page, path)).to_have_class(f"tile is-{colour}")
        tile(page, path).click()
        expect(page.locator(".reasons")).to_contain_text(why)
        expect(page.locator(".detail")).not_to_contain_text("No finding matches")


def test_a_deleted_file_opens_on_its_deletion(show, stale):
    page = show(stale)
    tile(page, "web/money.ts").click()
    expect(page.locator(".message")).to_contain_text("has been deleted")
    expect(page.locator(".no-code")).to_have_text("The file does not exist.")


def test_a_file_with_an_error_is_red_though_its_claims_hold(show):
    expect(tile(show(example()), "shop/catalog.py")).to_have_class("tile is-error")


def test_the_worst_directory_is_ranked_and_counted(show):
    page = show(wide_tree())
    expect(tile(page, "p2/")).to_contain_text("16 of 64")
    expect(page.locator(".reasons li").first).to_contain_text("p2/d1/e0/8 of 8")
    assert all(page.locator(".tile b").all_text_contents())
    page.locator(".reasons li button").first.click()
    expect(page.locator(".count")).to_have_text("8 of 16 findings")


def test_clearing_a_file_stays_in_its_directory(show):
    page = show(example())
    tile(page, "shop/").click()
    tile(page, "shop/emails.py").click()
    expect(page.locator(".message")).to_contain_text("'shop/emails.py' does not exist")
    page.locator(".place").click()
    expect(page.locator(".place")).to_have_text("shop/ ✕")
    expect(tile(page, "web/")).to_have_count(0)
    page.locator(".place").click()
    expect(page.locator(".count")).to_have_text("10 findings")


def test_a_double_click_goes_down_one_level(show):
    page = show(wide_tree())
    tile(page, "p4/").dblclick()
    expect(page.locator(".crumbs")).to_have_text("All files › p4/")


def test_arrow_keys_go_to_the_neighbour_on_that_side(show):
    page = show(wide_tree())
    expect(page.locator(".keys")).to_be_visible()
    page.locator(".tile").first.focus()
    for key, axis, length, sign in (
        *[("ArrowDown", "y", "height", 1)] * 2,
        *[("ArrowRight", "x", "width", 1)] * 3,
        ("ArrowLeft", "x", "width", -1),
        ("ArrowUp", "y", "height", -1),
    ):
        before = page.locator(".tile:focus").bounding_box()
        page.keyboard.press(key)
        first, second = (before, page.locator(".tile:focus").bounding_box())[::sign]
        assert -1 < second[axis] - first[axis] - first[length] < 20, key


def test_a_directory_of_thousands_opens_bit_by_bit(show):
    page = show(graphvet.check(encode(graph(*(node(f"file:flat/f{index}.py") for index in range(3_000))))))
    for _ in range(2):
        group = page.locator(".tile b", has_text=" more").first
        before = group.text_content()
        group.click()
        page.reload()
        expect(page.locator(".crumbs")).to_contain_text(before)
        expect(page.locator(".tile", has_text=before)).to_have_count(0)
