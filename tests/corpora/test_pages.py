import io
import re
import zipfile

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from lexicon.corpora.models import Copy
from lexicon.formats.files.inputs import Input
from lexicon.jobs.models import Job
from tests.corpora.ingesting import CN, JP, OTHER_CN, OTHER_JP, families, finish, ingest, publication, table


def url(name, *arguments):
    return reverse(name, args=["acme", *arguments])


def test_a_curator_makes_a_corpus_by_language_names(client, curator, lexicon):
    client.force_login(curator)
    refused = client.post(url("corpora:new_corpus"), {"name": "x", "source": "ja", "target": "日本語"})
    assert "needs two languages" in refused.text
    client.post(url("corpora:new_corpus"), {"name": "x", "source": "Japanese", "target": "zh-CN", "unpublished": "on"})
    assert list(lexicon.corpora.values_list("source_language", "target_language", "unpublished")) == [
        ("ja", "zh", True)
    ]


def test_a_curator_marks_a_corpus_unpublished(client, curator, corpus):
    client.force_login(curator)
    client.post(url("corpora:settings", corpus.pk), {"name": "drafts", "unpublished": "on"})
    corpus.refresh_from_db()
    assert (corpus.name, corpus.unpublished) == ("drafts", True)


def test_documents_and_families_are_filtered_by_text_class_and_state(client, viewer, corpus):
    ingest(corpus, JP, CN, OTHER_JP, "CN199000104A")
    client.force_login(viewer)

    def shown(name, **query):
        return sorted(map(str, client.get(url(name, corpus.pk), query).context["page"]))

    assert shown("corpora:corpus", show="no-text") == ["CN199000104A"]
    assert shown("corpora:corpus", show="aligned") == [CN, JP]
    assert shown("corpora:corpus", ipc="h02k 5") == [OTHER_JP]
    assert shown("corpora:families", q="CN 199000101") == [JP]
    assert shown("corpora:families", show="unaligned") == ["CN199000104A", OTHER_JP]


def test_list_pages_take_no_more_queries_for_more_rows(client, curator, corpus):
    client.force_login(curator)
    pages = [url("corpora:corpora"), url("corpora:corpus", corpus.pk), url("corpora:families", corpus.pk)]

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(page).status_code for page in [*pages, url("inbox:inbox")]} == {200}
        return len(captured)

    ingest(corpus, JP, CN)
    few = queries()
    ingest(corpus, OTHER_JP, OTHER_CN, "CN199000104A")
    assert queries() <= few


def test_two_documents_stand_side_by_side_with_their_unmatched_sentences_in_place(client, viewer, corpus):
    ingest(corpus, JP, CN)
    client.force_login(viewer)
    text = client.get(corpus.alignments.get(kind="description").get_absolute_url()).text
    assert text.index("ドレイン電極１６に接続される") < text.index("なお、各図において") < text.index("次に、製造方法")
    assert '<td class="sentence" lang="zh-Hans">接下来' in text
    assert text.count("Unmatched") == 1


def test_a_pair_links_to_its_page_of_a_long_memory_and_markup_stays_text(client, viewer, corpus):
    ingest(corpus, table("a.tsv", *[(f"<b>文{n}", f"句{n}") for n in range(1, 402)]))
    client.force_login(viewer)
    pair = corpus.pairs.get(place=400)
    response = client.get(url("corpora:pair", pair.pk), follow=True)
    assert response.redirect_chain[0][0].endswith(f"?page=2#pair-{pair.pk}")
    assert "&lt;b&gt;文400" in response.text
    assert "文401" not in response.text


def test_a_curator_links_and_unlinks_on_the_family_page(client, curator, corpus):
    ingest(corpus, JP, publication(CN, ("2015-950101", "2015-111111")))
    client.force_login(curator)
    document = corpus.documents.get(number=JP)
    assert "has no document XX1" in client.post(url("inbox:link", document.pk), {"number": "XX1"}, follow=True).text
    client.post(url("inbox:link", document.pk), {"number": CN})
    finish(Job.objects.first())
    document.refresh_from_db()
    assert "Reference signs" in client.get(document.family.get_absolute_url()).text
    client.post(url("inbox:unlink", document.pk))
    finish(Job.objects.first())
    assert families(corpus) == [[CN], [JP]]


def test_a_files_name_stays_inside_the_header_of_its_download(client, corpus, viewer):
    ingest(corpus, Input.from_bytes('a"; x=<b>\r\nSet-Cookie: 公報.xml', publication(JP).read()))
    client.force_login(viewer)
    response = client.get(url("corpora:original", Copy.objects.get().pk))
    assert re.fullmatch(r"attachment; filename\*=utf-8''[\w%.-]+", response["Content-Disposition"])


def test_an_original_is_served_from_its_archive_as_a_download_and_to_members_only(client, corpus, viewer, outsider):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("公報.xml", publication(JP).read())
    ingest(corpus, Input.from_bytes("week.zip", packed.getvalue()))
    copy = Copy.objects.get()
    address = url("corpora:original", copy.pk)
    assert client.get(address).status_code == 302
    client.force_login(outsider)
    assert client.get(address).status_code == 404
    assert client.get(reverse("corpora:original", args=["elsewhere", copy.pk])).status_code == 404
    client.force_login(viewer)
    response = client.get(address)
    assert b"".join(response.streaming_content) == publication(JP).read()
    assert response["Content-Disposition"].startswith("attachment")
    corpus.unpublished = True
    corpus.save()
    assert client.get(address).status_code == 403


@pytest.mark.parametrize("model", ["corpus", "family", "document", "sentencepair"])
def test_the_admin_shows_corpora_and_changes_nothing(client, corpus, model):
    ingest(corpus, JP, CN)
    client.force_login(User.objects.create_superuser("root"))
    row = client.get(reverse(f"admin:corpora_{model}_changelist")).context["cl"].result_list[0]
    assert client.get(reverse(f"admin:corpora_{model}_change", args=[row.pk])).status_code == 200
    for action in ("change", "delete"):
        assert (
            client.post(reverse(f"admin:corpora_{model}_{action}", args=[row.pk]), {"post": "yes"}).status_code == 403
        )
