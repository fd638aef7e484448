"""In Chromium, from the keyboard."""

import pytest

from lexicon.review.models import Comment
from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import create_field
from tests.review.building import found, publish_run
from tests.termbase.building import contents

pytestmark = pytest.mark.one_database

_AWAIT_SCREEN = """() => {
  window.arrived = new Promise(done => addEventListener("htmx:afterSettle", e => e.target.id == "screen" && done()));
}"""


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    return expect


def test_a_reviewers_day(page, sign_in, expect, lexicon, corpus, reviewer):
    create_field(lexicon, "Chips", "H01L")
    pairs = [("電極", "电极"), ("部分", "部分"), ("カバー絶縁層", "盖绝缘层"), ("基板", "衬底"), ("基板", "基板")]
    publish_run(corpus, *pairs, *(found(*one, score=0.2) for one in [("記載", "述"), ("回転", "转")]), ipc=" H01L21/02")
    sign_in(reviewer)
    page.goto("/")
    expect(page.get_by_role("link", name="5 Validated pairs that wait")).to_be_visible()
    page.get_by_role("link", name="Acme").last.click()
    expect(page.locator("#waiting-count")).to_have_text("5")
    page.get_by_role("link", name="Start reviewing").click()
    expect(page.locator("#waiting")).to_have_text("7 waiting")
    page.evaluate("window.neverLeft = true")

    def press(keys, then):
        """Press the keys, and wait for the screen that they lead to."""
        page.evaluate(_AWAIT_SCREEN)
        for key in keys.split():
            page.keyboard.press(key)
        page.evaluate("arrived")
        expect(page.locator(".pair")).to_have_text(then)

    expect(page.locator("mark")).to_have_text(["電極", "电极"])
    press("a", then="部分 → 部分")
    press("a", then="カバー絶縁層 → 盖绝缘层")
    press("u", then="部分 → 部分")
    press("r 4", then="カバー絶縁層 → 盖绝缘层")
    page.keyboard.press("c")
    page.keyboard.type("Starts a character late")
    press("Enter", then="カバー絶縁層 → 盖绝缘层")
    page.keyboard.press("e")
    page.keyboard.press("Home")
    page.keyboard.insert_text("覆")
    press("Enter", then="基板 → 衬底")
    press("2", then="基板 → 基板")
    press("1", then="基板 → 衬底")
    press("f a", then="基板 → 基板")
    press("a", then="基板 → 基板")
    expect(page.locator("#rival")).to_contain_text("a synonym, or another concept?")
    press("n", then="記載 → 述")
    press("r Escape s", then="回転 → 转")
    expect(page.locator("#waiting")).to_have_text("2 waiting")
    assert page.evaluate("window.neverLeft")

    page.get_by_role("link", name="Decide in bulk").click()
    page.get_by_label("What to do").select_option("rejected")
    page.get_by_label("Reason").fill("Wrong translation")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("2 pairs would be rejected")).to_be_visible()
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("link", name="Queue").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()

    assert contents(lexicon) == [["電極", "电极"], ["カバー絶縁層", "覆盖绝缘层"], ["基板", "衬底"], ["基板", "基板"]]
    assert Decision.objects.get(target="部分").reason == "Too general"
    assert Decision.objects.get(target="衬底").field == "Chips"
    assert Comment.objects.get().text == "Starts a character late"


def test_enter_that_confirms_ime_input_submits_nothing_and_works_no_shortcut(page, sign_in, expect, corpus, reviewer):
    publish_run(corpus, ("電極", "电极"))
    sign_in(reviewer)
    page.goto("/l/acme/queue/")
    steps = []
    page.on("request", lambda request: request.method == "POST" and steps.append(request.post_data))
    chromium = page.context.new_cdp_session(page)

    def ime_key(key, text=""):
        """Code 229 with no composition under way is how Safari sends the confirming key."""
        chromium.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "windowsVirtualKeyCode": 229, "text": text}
        )

    ime_key("a")
    page.keyboard.press("e")
    chromium.send("Input.imeSetComposition", {"text": "ban", "selectionStart": 3, "selectionEnd": 3})
    ime_key("Escape")
    chromium.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"}
    )
    chromium.send("Input.insertText", {"text": "板"})
    ime_key("Enter", "\r")
    expect(page.get_by_label("Translation", exact=True)).to_have_value("电极板")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Corrected to")).to_be_visible()
    assert len(steps) == 1 and Decision.objects.get(verdict="accepted").target == "电极板"


def test_one_character_in_both_columns_gets_each_languages_glyphs(page, sign_in, corpus, reviewer):
    publish_run(corpus, ("与", "与"))
    sign_in(reviewer)
    page.goto("/l/acme/queue/")
    for selector in ".pair .term", ".example .sentence", "#correct input[type=text]":
        shown = page.locator(selector).evaluate_all(
            "all => all.map(one => [one.lang, getComputedStyle(one).fontFamily])"
        )
        assert [(lang, fonts.split(",")[0]) for lang, fonts in shown] == [
            ("ja", '"Noto Sans CJK JP"'),
            ("zh-Hans", '"Noto Sans CJK SC"'),
        ]


def test_a_queue_too_long_to_count_is_not_counted_again(page, sign_in, expect, monkeypatch, corpus, reviewer):
    monkeypatch.setattr("lexicon.review.views.queue._MOST_COUNTED", 2)
    publish_run(corpus, ("電極", "电极"), ("基板", "衬底"))
    sign_in(reviewer)
    page.goto("/l/acme/queue/?min_score=0.5")
    expect(page.get_by_text("2+ waiting")).to_be_visible()
    page.keyboard.press("a")
    expect(page.locator(".pair")).to_have_text("基板 → 衬底")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("2+ waiting")).to_be_visible()
    expect(page.locator("#waiting")).to_have_count(0)


def test_a_decision_that_was_not_saved_never_looks_saved(page, sign_in, expect, corpus, reviewer):
    publish_run(corpus, ("電極", "电极"))
    sign_in(reviewer)
    page.goto("/l/acme/queue/")
    expect(page.locator("#waiting")).to_have_text("1 waiting")
    page.context.set_offline(True)
    page.keyboard.press("a")
    expect(page.get_by_text("The server could not be reached")).to_be_visible()
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    page.keyboard.press("a")
    page.wait_for_url("**/accounts/login/?next=/l/acme/queue/")
    assert not Decision.objects.all()
