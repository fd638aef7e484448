"""In Chromium, by the words on the screen: a reviewer's day in Japanese and a curator's in Chinese."""

import re

import pytest
from playwright.sync_api import expect

from lexicon.termbase.models import Decision
from tests.corpora.building import make_corpus
from tests.review.building import found, publish_run
from tests.termbase.building import contents

pytestmark = pytest.mark.one_database


@pytest.fixture
def open_site(browser, live_server, transactional_db):
    def open_site(**options):
        page = browser.new_context(base_url=live_server.url, **options).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto("/")
        return page

    faults = []
    yield open_site
    assert faults == []


def _file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_a_reviewers_day_in_japanese(open_site, lexicon, reviewer):
    pairs = ("電極", "电极"), ("部分", "部分"), ("絶縁層", "缘层"), found("記載", "述", score=0.2)
    publish_run(make_corpus(lexicon), *pairs)
    page = open_site(locale="ja-JP", timezone_id="Asia/Tokyo")
    page.get_by_label("ユーザー名またはメールアドレス").fill("reviewer")
    page.get_by_label("パスワード").fill("correct horse battery")
    page.get_by_role("button", name="ログイン").click()
    assert page.evaluate("getComputedStyle(document.body).fontFamily").startswith('"Noto Sans CJK JP"')

    page.locator(".account summary").click()
    page.get_by_role("link", name="言語とタイムゾーン").click()
    page.get_by_role("button", name="この端末のタイムゾーンを使う").click()
    page.get_by_role("button", name="保存").click()
    expect(page.get_by_label("タイムゾーン").locator(":checked")).to_have_text("Asia/Tokyo (東京)")

    page.get_by_role("link", name="ホーム").click()
    expect(page.get_by_role("link", name="3 レビュー待ちの検証済みペア")).to_be_visible()
    page.get_by_role("link", name="Acme").last.click()
    page.get_by_role("link", name="レビューを開始").click()
    expect(page.locator("#waiting")).to_have_text("残り4件")

    def then(pair):
        expect(page.locator(".pair")).to_have_text(pair)
        expect(page.locator(".htmx-settling, .htmx-request")).to_have_count(0)

    page.get_by_role("button", name="採用 A").click()
    then("部分 → 部分")
    page.get_by_role("button", name="却下 R").click()
    page.get_by_role("button", name="一般的すぎる").click()
    then("絶縁層 → 缘层")
    page.keyboard.press("e")
    page.get_by_role("textbox", name="訳語").fill("绝缘层")
    page.keyboard.press("Enter")
    then("記載 → 述")

    page.context.set_offline(True)
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("サーバーに接続できませんでした。")
    page.context.set_offline(False)

    page.get_by_role("link", name="一括判定").click()
    page.get_by_label("操作").select_option("rejected")
    page.get_by_label("理由").fill("訳語の誤り")
    page.get_by_role("button", name="プレビュー").click()
    expect(page.get_by_text("1件のペアが却下されます")).to_be_visible()
    page.get_by_role("button", name="確定").click()
    menu = page.get_by_role("navigation", name="メインメニュー")
    menu.get_by_role("link", name="レビュー待ち").click()
    expect(page.get_by_text("レビュー待ちはありません")).to_be_visible()
    menu.get_by_role("link", name="判定").click()
    expect(page.get_by_role("row").filter(has_text="部分")).to_contain_text("一般的すぎる")
    expect(page.locator("time").first).to_have_attribute("title", re.compile("JST"))

    assert contents(lexicon) == [["電極", "电极"], ["絶縁層", "绝缘层"]]
    assert Decision.objects.get(target="部分").reason == "Too general"  # Mining reads it.


def test_a_curators_day_in_chinese(open_site, lexicon, curator):
    page = open_site(locale="en-US")
    page.get_by_role("button", name="简体中文").click()
    page.get_by_label("用户名或电子邮件地址").fill("curator")
    page.get_by_label("密码").fill("correct horse battery")
    page.get_by_role("button", name="登录").click()
    page.get_by_role("link", name="Acme").last.click()
    assert page.evaluate("getComputedStyle(document.body).fontFamily").startswith('"Noto Sans CJK SC"')
    main = page.locator("main")

    def go(name):
        page.get_by_role("navigation", name="主菜单").get_by_role("link", name=name, exact=True).click()

    def press(name):
        main.get_by_role("button", name=name, exact=True).click()

    go("导入")
    main.get_by_label("文件").set_input_files(_file("客户.csv", "ja,zh\n基板,衬底\n軸受,轴承\n"))
    press("预览")
    press("导入 2 个条目")
    go("发布版本")
    main.get_by_label("名称").fill("第一版")
    press("发布")

    go("条目")
    main.get_by_role("link", name="新建条目").click()
    for at, term in enumerate(["歯車", "齿轮"]):
        main.get_by_label("术语", exact=True).nth(at).fill(term)
    press("保存")
    go("历史记录")
    main.get_by_role("link", name="新建条目").click()
    main.get_by_role("link", name="撤销…").click()
    expect(main).to_contain_text("1 个条目")
    main.get_by_role("button", name="撤销变更").click()

    go("术语检查")
    main.locator("[name=file]").set_input_files(_file("译稿.tsv", "ja\tzh\n基板を洗浄する。\t清洗底板。\n"))
    press("检查")
    expect(main.get_by_role("row").filter(has_text="清洗底板")).to_contain_text("术语遗漏")

    go("导出")
    main.get_by_label("格式").select_option("csv")
    with page.expect_download() as download:
        press("下载")
    header, *rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert header.isascii() and len(rows) == 2

    go("成员")
    main.get_by_label("受邀人").fill("新同事")
    press("创建链接")
    page.context.grant_permissions(["clipboard-write"])
    press("复制")
    expect(main.get_by_role("button", name="已复制")).to_be_visible()
    main.get_by_label("curator 的角色").select_option(label="查看者")
    expect(main).to_contain_text("术语库必须有术语管理员。")
    assert contents(lexicon) == [["基板", "衬底"], ["軸受", "轴承"]]
