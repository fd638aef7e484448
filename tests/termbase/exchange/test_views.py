import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon.jobs.models import Job
from lexicon.termbase import large_changes
from lexicon.termbase.models import Concept
from tests.formats.glossaries.files import workbook
from tests.termbase.exchange.importing import exported, listed, take


def upload(client, text, name="terms.csv"):
    return client.post("/l/acme/import/", {"file": SimpleUploadedFile(name, text.encode())}).url


@pytest.mark.one_database
def test_a_curator_chooses_the_encoding_and_the_columns_and_imports(page, sign_in, lexicon, curator):
    sign_in(curator)
    page.goto("/l/acme/import/")
    page.set_input_files("#id_file", {"name": "a.csv", "mimeType": "text/csv", "buffer": "治具,jig\n".encode("cp932")})
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("no header names the languages").wait_for()
    for label, choice in ("What column 1 holds", "ja"), ("What column 2 holds", "en"), ("Encoding", "gb18030"):
        with page.expect_navigation():
            page.get_by_label(label).select_option(choice)
    assert "帯嬶" in page.content()
    with page.expect_navigation():
        page.get_by_label("Encoding").select_option("cp932")
    assert "encoding cp932" in page.inner_text(".lead") and listed(lexicon) == []
    page.get_by_role("button", name="Import 1 entry").click()
    page.wait_for_url("**/history/1/")
    assert listed(lexicon) == ["治具 jig"]


def test_markup_in_a_file_and_in_its_name_stays_text(client, curator):
    client.force_login(curator)
    page = client.get(upload(client, "ja,zh,<i>x\n<b>基板,衬底,<u>y\n", "<s>.csv")).text
    assert "&lt;b&gt;基板" in page and not any(tag in page for tag in ("<b>基", "<i>x", "<u>y", "<s>"))


def test_a_large_import_becomes_a_job(client, lexicon, curator, monkeypatch):
    monkeypatch.setattr(large_changes, "MOST_AT_ONCE", 1)
    client.force_login(curator)
    assert client.post(upload(client, "ja,zh\n軸,轴\n孔,孔\n")).url == Job.objects.get().get_absolute_url()


def test_an_upload_cannot_be_previewed_from_another_lexicon(client, curator, outsider):
    client.force_login(curator)
    address = upload(client, "ja,zh\n秘密,机密\n")
    client.force_login(outsider)
    assert "秘密" not in client.get(address.replace("/acme/", "/elsewhere/"), follow=True).text


def test_a_viewer_downloads_an_export_but_not_of_a_lexicon_that_is_not_theirs(client, lexicon, viewer, outsider):
    take(lexicon, "ja,zh\n軸,轴\n")
    client.force_login(viewer)
    response = client.get("/l/acme/export/?format=omegat&first=zh")
    assert response["Content-Disposition"] == 'attachment; filename="acme.txt"'
    assert response.getvalue().decode().endswith("轴\t軸\n")
    assert "Select a valid choice" in client.get("/l/acme/export/?format=csv&fallback=elsewhere").text


def test_an_import_says_what_it_left_out(client, lexicon, curator):
    take(lexicon, "ja,zh\n基板,基板\n")
    client.force_login(curator)
    address = upload(client, "ja,zh,usage\n基板,衬底,\n軸,轴,bogus\n与,与,\n")
    assert '<td lang="ja">与</td><td lang="zh-Hans">与</td>' in client.get(address).text
    assert "Left out: 1 conflicting and 1 unreadable." in client.post(address, follow=True).text


def test_kept_fields_are_shown_by_name_in_the_history_and_on_the_entry(client, lexicon, curator):
    termbase = """<mtf><conceptGrp><concept>7</concept><languageGrp><language lang="JA" type="Japanese"/><termGrp>
        <term>軸</term><transacGrp><transac type="origination">Ito</transac><date>2020-01-02</date></transacGrp>
        </termGrp></languageGrp></conceptGrp></mtf>"""
    client.force_login(curator)
    assert "origination: Ito (date: 2020-01-02)" in client.post(upload(client, termbase, "a.xml"), follow=True).text
    entry = client.get(f"/l/acme/entries/{Concept.objects.get().pk}/").text
    assert "<dt>origination</dt><dd>Ito (date: 2020-01-02)</dd>" in entry


@pytest.mark.one_database
def test_the_preview_shows_every_removal_and_every_split(page, sign_in, lexicon, curator):
    take(lexicon, "ja,zh,definition\n歯車,齿轮,A wheel.\n歯車,牙轮,\n軸,轴,A rod.\n")
    header, _, second, shaft = exported(lexicon).splitlines()
    sheet = "\n".join([header, second, shaft.replace("A rod.", ""), "溝,槽、沟"])
    sign_in(curator)
    page.goto("/l/acme/import/")
    page.set_input_files("#id_file", {"name": "back.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("link", name="1 cell was read as several terms.").click()
    page.get_by_role("cell", name="槽 · 沟").wait_for()
    with page.expect_navigation():
        page.get_by_label("Do not split cells").check()
    with page.expect_navigation():
        page.get_by_role("link", name="This import removes something from 2 entries.").click()
    assert page.locator(".removal").all_inner_texts() == ["Removes term 齿轮", "Removes definition A rod."]
    page.get_by_role("button", name="Import 3 entries").click()
    page.wait_for_url("**/history/2/")
    assert listed(lexicon) == ["歯車 牙轮", "軸 轴", "溝 槽、沟"]


def test_terms_that_look_wrong_stop_the_preview_until_the_columns_are_chosen(client, lexicon, curator):
    client.force_login(curator)
    address = upload(client, "ja,zh,x\n1,轴承,軸受\n2,齿轮,歯車\n")
    page = client.post(address).text
    assert "as ja are numbers" in page and "What column 1 holds" in page and listed(lexicon) == []
    client.post(f"{address}&column=ignore&column=&column=ja")
    assert listed(lexicon) == ["轴承 軸受", "齿轮 歯車"]


def test_sheet_names_are_offered_as_subject_fields(client, lexicon, curator):
    client.force_login(curator)
    data = workbook(optics=[["ja", "zh"], ["膜", "膜"]], machines=[["ja", "zh"], ["軸", "轴"]])
    address = client.post("/l/acme/import/", {"file": SimpleUploadedFile("a.xlsx", data)}).url
    assert "Sheet names are subject fields" in client.get(address).text
    client.post(f"{address}&sheet_fields=on")
    assert sorted(lexicon.subject_fields.values_list("name", flat=True)) == ["machines", "optics"]
