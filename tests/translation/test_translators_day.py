import pytest

from tests.termbase.exchange.importing import take

PATENT = """【特許請求の範囲】
【請求項１】軸受ハウジングを備え、厚さが２５μｍ以上の電極を有する装置。
【発明の詳細な説明】
軸受ハウジング１２の内側には、駆動回路２０に接続された電極１４が形成される。
"""
TRANSLATION = """权利要求书
1.一种装置，具备轴承壳体，并具有厚度为25mm以上的端子。
说明书
在轴承壳体12的内侧形成有与驱动电路20连接的端子14。
"""


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.mark.one_database
def test_from_a_patent_to_its_glossary_and_on_to_a_dismissed_finding(page, sign_in, lexicon, reviewer):
    take(lexicon, "ja,zh\n電極,电极\n軸受,轴承\n")
    sign_in(reviewer)
    page.goto("/l/acme/glossary/")
    page.set_input_files("#id_file", upload("patent.txt", PATENT))
    page.get_by_role("button", name="Make the glossary").click()
    housing = page.locator("#claims tr", has=page.locator("td:first-child", has_text="軸受ハウジング"))
    assert {"claims", "12", "轴承"} <= set(housing.inner_text().split())
    assert housing.locator("mark").inner_text() == "軸受ハウジング"
    assert "駆動回路" in page.inner_text("#other td")
    with page.expect_download() as download:
        page.get_by_role("button", name="DeepL").click()
    assert sorted(download.value.path().read_text().splitlines()) == ["軸受\t轴承", "電極\t电极"]

    def check():
        page.set_input_files("#id_file", upload("ja.txt", PATENT))
        page.set_input_files("#id_translation", upload("zh.txt", TRANSLATION))
        page.get_by_role("button", name="Check", exact=True).click()

    page.get_by_role("link", name="Term check").click()
    check()
    unit = page.locator(".finding", has_text="２５μｍ has become 25mm")
    unit.get_by_role("button", name="Dismiss", exact=True).click()
    page.locator("#dismissed tr", has_text="For this run").wait_for()
    assert page.locator(".finding").count() == 2
    missing = page.locator(".finding", has_text="Missing term").first
    missing.get_by_text("From now on").click()
    missing.get_by_role("textbox").fill("端子")
    missing.get_by_role("button", name="Dismiss this pair of wordings").click()
    page.get_by_text("Nothing to report").wait_for()

    page.reload()
    check()
    unit.wait_for()
    assert page.locator(".finding").count() == 1
    page.get_by_role("button", name="Restore").first.click()
    page.locator(".finding").nth(2).wait_for()
