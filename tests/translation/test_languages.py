"""Pages follow the browser's language. What programs read, and what is stored, does not."""

import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from rest_framework.test import APIClient

from lexicon.access.tokens import create_token
from lexicon.messages import english
from lexicon.translation.check.findings import COLUMNS, alternatives
from lexicon.translation.models import Dismissal
from tests.termbase.exchange.importing import take

pytestmark = pytest.mark.one_database

TABLE = "en\tde\tremark\nThe bridge is 5 mm long.\tDer Steg ist 5 cm lang.\tdraft\n"
IN_ENGLISH = ["5 mm has become 5 cm", "the translation lacks Brücke or Viadukt"]


@pytest.fixture
def post(client, lexicon, reviewer):
    take(lexicon, "en,de\nbridge,Brücke\nbridge,Viadukt\n")
    client.force_login(reviewer)

    def post(language, page="check", text=TABLE, **more):
        data = {"file": SimpleUploadedFile("job.tsv", text.encode()), "source": "en", "target": "de", **more}
        return client.post(f"/l/acme/{page}/", data, headers={"Accept-Language": language})

    return post


def shown(response):
    return [(finding, mark) for one in response.context["segments"] for finding, _, mark in one["findings"]]


@pytest.mark.parametrize("language", ["ja", "zh-CN"])
def test_findings_warnings_and_refusals_are_in_the_readers_language(post, language):
    response = post(language)
    assert [english(finding.message) for finding, _ in shown(response)] == IN_ENGLISH
    with translation.override(response["Content-Language"]):
        assert all(str(finding.message) in response.text for finding, _ in shown(response))
    assert "job.tsv" in response.text
    assert [text for text in (*IN_ENGLISH, "Missing term", "has other columns") if text in response.text] == []
    [ours], [theirs] = (post(code, text="%PDF-1.4").context["form"].non_field_errors() for code in ("en", language))
    assert "a PDF file" in ours and "a PDF file" not in theirs and theirs.startswith("job.tsv")


def test_downloads_are_the_same_in_every_language(post):
    findings = post("ja", table="tsv").getvalue()
    header, *rows = (line.split("\t") for line in findings.decode().splitlines())
    assert (tuple(header), [row[5] for row in rows]) == (COLUMNS, IN_ENGLISH)
    assert [row[1] for row in rows] == ["unit", "missing"]
    for format in ("tsv", "markdown", "omegat"):
        assert post("zh-CN", "glossary", format=format).getvalue() == post("en", "glossary", format=format).getvalue()


def test_the_api_answers_a_japanese_browser_in_english(post, viewer):
    headers = {"Authorization": f"Bearer {create_token(viewer, 'test', read_only=True)}", "Accept-Language": "ja"}
    data = {"file": SimpleUploadedFile("job.tsv", TABLE.encode()), "source_language": "en", "target_language": "de"}
    report = APIClient().post("/api/v1/lexicons/acme/check/file/", data, headers=headers).json()
    assert [(one["kind"], one["message"]) for one in report["findings"]] == [
        *zip(["unit", "missing"], IN_ENGLISH, strict=True)
    ]
    assert report["warnings"] == ["job.tsv has other columns, which are left out: remark"]


def test_a_dismissal_made_in_one_language_holds_in_another(post):
    (_, unit), (_, missing) = shown(post("zh-CN"))
    assert [finding.kind for finding, _ in shown(post("ja", dismiss_for_good=unit))] == ["missing"]
    digests = [hashlib.sha256(wording).hexdigest() for wording in (b"5mm", b"5cm")]
    assert Dismissal.objects.values_list("kind", "source_digest", "target_digest").get() == ("unit", *digests)
    assert shown(post("en", dismissed=missing)) == []


def test_any_number_of_translations_can_be_named():
    names = list(map(str, range(2000)))
    assert english(alternatives(names)) == " or ".join(names)
