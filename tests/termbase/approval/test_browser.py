"""One curator tries every way round the second approval, and a reviewer then lets it all in."""

import pytest
from playwright.sync_api import expect

from lexicon.access.models import Invitation
from lexicon.termbase.entries.reading import read_entries
from tests.termbase.building import add, contents, entry, pair
from tests.termbase.deciding import reject
from tests.termbase.exchange.importing import take


@pytest.mark.one_database
def test_each_change_waits_for_a_second_person(page, sign_in, lexicon, curator, reviewer):
    bearing, board, cam = add(lexicon, entry("軸受", "轴承"), entry("基板", "衬底", "基板"), entry("カム", "凸轮"))
    old_import = take(lexicon, "ja,zh,field\nばね,弹簧,Springs\n")
    before = list(read_entries(lexicon))
    main = page.locator("main")

    def go(path):
        page.goto(f"/l/acme/{path}")

    def press(name, then):
        main.get_by_role("button", name=name, exact=True).first.click()
        expect(main).to_contain_text(then)

    sign_in(curator)
    go("settings/")
    page.get_by_label("Require a second approval").check()
    press("Save", "The settings are saved.")
    [twin] = add(lexicon, entry("軸受", "轴承", ("轴受", "forbidden"), definition="It bears a shaft"), actor=curator)
    [valve] = add(lexicon, entry("弁", "阀", definition="It stops a flow"), actor=reviewer)

    go(f"entries/merge/?entry={bearing.id}&entry={twin.id}")
    press(f"Merge into entry {bearing.id}", "Saved as a proposal")
    go(f"entries/{board.id}/split/")
    page.get_by_label("基板 moves").last.check()
    page.get_by_label("Its definition").fill("A circuit board")
    press("Split", "Saved as a proposal")
    go(f"history/{old_import.number}/undo/")
    press(f"Undo change {old_import.number}", "Saved as a proposal")
    go(f"entries/{valve.id}/edit/")
    page.locator("#id_definition").fill("It governs a flow")
    press("Save", "Saved as a proposal")
    go(f"entries/{cam.id}/edit/")
    page.locator("#id_note").fill("Asked")
    page.locator("#id_field").fill("Cams")
    press("Save", "Saved as a proposal")
    go("settings/")
    page.get_by_label("Require a second approval").uncheck()
    press("Save", "stays on until someone else agrees")
    expect(page.get_by_label("Require a second approval")).to_be_checked()
    go("approvals/")
    expect(main.get_by_role("button", name="Approve")).to_have_count(0)
    assert list(read_entries(lexicon, approved_only=True)) == before

    # Reloading the page that shows a new link makes no second one.
    go("members/")
    press("Make a link", "Send this link")
    page.reload()
    expect(main).not_to_contain_text("Send this link")
    assert Invitation.objects.count() == 1

    sign_in(reviewer)
    go("approvals/")
    for said in "It bears a shaft", "A circuit board", "It governs a flow", "Asked", "Cams", "on → off":
        expect(main).to_contain_text(said)
    page.get_by_label("Tick all on this page").check()
    main.locator("[data-selection]").get_by_role("button", name="Approve").click()
    expect(main).to_contain_text("Approved.")
    press("Approve", "Nothing is waiting")
    assert contents(lexicon, approved_only=True) == [
        ["軸受", "轴承", "轴受"],
        ["基板", "衬底"],
        ["カム", "凸轮"],
        ["弁", "阀"],
        ["基板", "基板"],
    ]
    assert [field.name for field in lexicon.subject_fields.all()] == ["Cams"]
    go("history/?kind=settings")
    expect(main.locator("tbody tr")).to_contain_text(["Second approval: on → off", "Second approval: off → on"])

    # A reviewer cannot undo an undo, and is not told otherwise.
    rejection = reject(lexicon, pair("軸", "铀"), actor=reviewer)
    go(f"history/{rejection.number}/undo/")
    expect(main).not_to_contain_text("undone in turn")
    press(f"Undo change {rejection.number}", "Undid change")
    expect(main.get_by_role("link", name="Undo…")).to_have_count(0)

    page.goto("/accounts/email/")
    page.get_by_role("button", name="Re-send Verification").click()
    expect(page.locator("body")).to_contain_text("no mail server, so no mail was sent")
    expect(page.locator("body")).not_to_contain_text("Confirmation email sent")
