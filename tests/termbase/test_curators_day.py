import pytest
from playwright.sync_api import expect

from lexicon.access.models import Member, Role
from lexicon.termbase.entries.reading import read_entries
from tests.termbase.building import add, contents, entry


@pytest.mark.one_database
def test_a_curators_day(page, sign_in, lexicon, curator, outsider):
    elsewhere = outsider.memberships.get().lexicon
    Member.objects.create(lexicon=elsewhere, user=curator, role=Role.CURATOR)
    add(
        lexicon,
        entry("センサ", "传感器"),
        entry("センサー", "传感器", "感应器"),
        entry("酸化膜", "氧化膜"),
        entry("膜", "膜"),
    )
    sign_in(curator)
    main = page.locator("main")

    def go(name):
        page.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()

    def press(name):
        main.get_by_role("button", name=name, exact=True).click()

    def follow(name):
        main.get_by_role("link", name=name, exact=True).first.click()

    # Name the morning's state, and add a field.
    page.goto("/l/acme/releases/")
    main.get_by_label("Name").fill("Morning")
    press("Release")
    go("Subject fields")
    main.get_by_label("Name").fill("Semiconductors")
    main.get_by_label("IPC prefixes").fill("h01l 21/")
    press("Add")
    expect(main).to_contain_text("H01L21/")

    # Write an entry with a synonym and a context. Each input has its language's glyphs.
    go("Entries")
    follow("New entry")
    terms = main.get_by_label("Term", exact=True)
    terms.nth(0).fill("基板")
    terms.nth(1).fill("基板")
    press("Add a term")
    page.keyboard.insert_text("衬底")
    assert terms.evaluate_all("inputs => inputs.map(input => input.lang)") == ["ja", "zh-Hans", "zh-Hans"]
    main.get_by_text("Note and contexts").last.click()
    main.get_by_label("Context", exact=True).last.fill("清洗衬底。")
    main.get_by_label("Document").last.fill("CN100000001A")
    press("Save")
    expect(main.locator("blockquote mark")).to_have_text("衬底")

    # It is two concepts.
    follow("Split")
    main.get_by_label("衬底 moves").check()
    main.get_by_label("Subject field of the new entry").fill("Semiconductors")
    press("Split")
    expect(page.get_by_role("heading", level=1)).to_have_text("基板 · 衬底")

    go("Duplicates")
    follow("Merge…")
    main.get_by_role("button", name="Merge into").click()
    expect(main).to_contain_text("No duplicates")

    # Search, and move what is found to the field.
    page.keyboard.press("/")
    page.keyboard.insert_text("膜")
    page.keyboard.press("Enter")
    expect(main.locator("tbody td:nth-child(2)")).to_have_text(["膜", "酸化膜"])
    main.get_by_label("Tick all on this page").check()
    press("Edit")
    main.get_by_label("Subject field").fill("Semiconductors")
    press("Preview")
    press("Change 2 entries")
    bulk_edit = page.url

    # One of them is edited again, and so the undo leaves it.
    follow("酸化膜 · 氧化膜")
    follow("Edit")
    main.get_by_label("Definition").fill("A film of oxide.")
    main.get_by_label("Reason").fill("Asked by the client")
    press("Save")
    expect(main.locator(".timeline > li").first).to_contain_text("Asked by the client")
    expect(main.locator(".timeline ins").first).to_have_text("A film of oxide.")
    page.goto(bulk_edit)
    follow("Undo…")
    expect(main).to_contain_text("1 entry will be put back")
    main.get_by_role("button", name="Undo change").click()
    expect(main.locator("#conflicts")).to_contain_text("酸化膜")

    # Pass an entry on to another client, and deprecate it here.
    follow("膜 · 膜")
    here = page.url
    follow("Copy to…")
    press("Copy")
    page.goto(here)
    main.get_by_text("Deprecate or remove").click()
    press("Deprecate")
    expect(main.locator(".entry .badge.deprecated")).to_have_count(2)

    go("Releases")
    main.get_by_role("link", name="changes since Morning").click()
    expect(main.locator(".tabs a")).to_have_text(["All", "3 changed", "2 added", "1 removed"])
    go("Releases")
    follow("Morning")
    expect(main.locator("tbody td:first-child")).to_have_text(["膜", "酸化膜", "センサー", "センサ"])

    assert contents(elsewhere) == [["膜", "膜"]]
    assert [one.field for one in read_entries(lexicon)] == ["", "Semiconductors", "", "", "Semiconductors"]
