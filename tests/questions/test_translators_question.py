"""From a viewer's question to an approved entry and back, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.corpora.building import make_corpus
from tests.review.building import publish_run
from tests.termbase.building import add, contents, entry

SENTENCE = "電極１４が基板に形成される。"


def upload(page, field, text):
    page.set_input_files(field, {"name": f"{field[1:]}.txt", "mimeType": "text/plain", "buffer": text.encode()})


@pytest.mark.one_database
def test_from_a_search_with_no_hit_to_an_approved_entry_and_back(page, sign_in, lexicon, viewer, reviewer):
    publish_run(make_corpus(lexicon), ("軸受", "轴承"))
    add(lexicon, entry("電極", "电极"))
    sign_in(viewer)
    page.goto("/l/acme/entries/?q=軸受")
    page.get_by_role("link", name="Ask for a translation").click()
    page.get_by_label("Comment", exact=True).fill("For claim 1.")
    page.get_by_role("button", name="Send to the reviewers").click()
    expect(page.get_by_role("status")).to_contain_text("Sent to the reviewers")

    page.goto("/l/acme/glossary/")
    upload(page, "#id_file", "軸受を備える。")
    page.get_by_role("button", name="Make the glossary").click()
    with page.context.expect_page() as opened:
        page.locator("tr", has_text="轴承").get_by_role("button", name="Ask or propose").click()
    expect(opened.value.get_by_label("Sentence from your job")).to_have_value("軸受を備える。")
    expect(opened.value.locator(".question")).to_contain_text("For claim 1.")

    page.goto("/l/acme/check/")
    upload(page, "#id_file", SENTENCE)
    upload(page, "#id_translation", "端子14形成在衬底上。")
    page.get_by_role("button", name="Check", exact=True).click()
    with page.context.expect_page() as opened:
        page.locator(".finding").get_by_role("button", name="Comment").click()
    tab = opened.value
    assert SENTENCE in tab.get_by_label("Sentence from your job").input_value() and "?" not in tab.url
    tab.get_by_label("Your proposal").fill("端子")
    tab.get_by_role("button", name="Send to the reviewers").click()
    expect(tab.locator(".subject")).to_contain_text("电极")
    assert contents(lexicon) == [["電極", "电极"]]

    sign_in(reviewer)
    page.goto("/")
    page.get_by_role("link", name="Open questions").click()
    page.locator(".question", has_text="For claim 1.").locator(".choice", has_text="轴承").get_by_role("button").click()
    expect(page.locator(".question")).to_contain_text(SENTENCE)
    page.get_by_label("Message to the asker").fill("端子 is a terminal.")
    page.get_by_role("button", name="Decline").click()
    expect(page.get_by_text("No question waits")).to_be_visible()
    assert contents(lexicon, approved_only=True) == [["電極", "电极"], ["軸受", "轴承"]]

    sign_in(viewer)
    page.goto("/")
    page.get_by_role("link", name="Answers to your questions").click()
    expect(page.locator(".question", has_text="Declined")).to_contain_text("端子 is a terminal.")
    expect(page.locator(".outcome")).to_contain_text("In the approved lexicon")
    page.locator(".outcome").get_by_role("link").click()
    expect(page.locator("h1")).to_contain_text("轴承")
    expect(page.locator("#timeline")).to_contain_text("Question ")
    page.get_by_role("link", name="Comment or propose").click()
    expect(page.get_by_label("Term", exact=True)).to_have_value("軸受")
