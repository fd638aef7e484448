from datetime import date
from urllib.parse import urljoin

import pytest
from django.contrib.auth.models import User

from lexicon.access.models import Role
from lexicon.mining.models import Change, PhrasePair
from lexicon.review.assignments import add_comment, assign
from lexicon.review.flags import raise_flags
from lexicon.review.trends import trends_of
from lexicon.termbase.models import Decision
from tests.corpora.building import add_pairs
from tests.review.building import candidate, found, publish_run, queries_for, queued, words
from tests.termbase import deciding
from tests.termbase.building import add, entry, pair


def test_the_candidates_of_a_corpus_show_the_svms_word_apart_from_a_persons(lexicon, corpus, client, viewer):
    publish_run(corpus, ("電極", "电极"), ("基板", "衬底"), found("軸受", "轴", 9, 0.2))
    add(lexicon, entry("電極", "电极"))
    deciding.reject(lexicon, pair("軸受", "轴"), actor=None)
    client.force_login(viewer)

    def listed(query):
        return words(
            client.get(f"/l/acme/corpora/{corpus.pk}/candidates/?{query}"),
            "tbody/tr/td[2 = position() or 6 = position()]",
        )

    assert listed("") == "电极 validated approved 衬底 validated 轴 rejected"
    assert listed("order=frequency").startswith("轴")
    assert [listed(f"review={name}").split()[0] for name in ("approved", "waiting", "rejected")] == [
        "电极",
        "衬底",
        "轴",
    ]


def test_a_candidates_page_has_its_features_and_its_highlighted_sentences(corpus, client, viewer):
    publish_run(corpus, ("<i>電極", "电极"))
    client.force_login(viewer)
    page = client.get(f"/l/acme/corpora/candidates/{candidate('电极').address}/")
    assert "<mark>&lt;i&gt;電極</mark>" in page.text and "<mark>电极</mark>" in page.text and "<i>電" not in page.text
    assert "0.00" in words(page, "table[@class='influences']")


def test_a_runs_page_lists_each_kind_of_change(corpus, client, viewer):
    run = publish_run(corpus, ("基板", "衬底"))
    run.changes.create(kind=Change.Kind.VALIDATED, source="電極", target="电极")
    run.changes.create(kind=Change.Kind.BEST_CHANGED, source="基板", target="衬底", previous_target="基片")
    client.force_login(viewer)
    assert words(client.get(f"/l/acme/runs/{run.pk}/"), "tbody") == "電極 电极"
    assert words(client.get(f"/l/acme/runs/{run.pk}/?kind=best_changed"), "tbody") == "基板 衬底 基片"
    assert words(client.get("/l/acme/runs/"), "td[position() > 5]") == "1 0 1"


def test_reopening_a_rejection_puts_the_pair_back_and_a_second_click_is_harmless(lexicon, corpus, client, reviewer):
    publish_run(corpus, ("電極", "电极"))
    deciding.reject(lexicon, pair("電極", "电极"), actor=None, reason="Too general")
    client.force_login(reviewer)
    assert "rejected Too general" in words(client.get("/l/acme/decisions/?verdict=rejected&q=電"))
    assert "No decisions match" in words(client.get("/l/acme/decisions/?mine=on"))
    url = f"/l/acme/decisions/{Decision.objects.get().pk}/reopen/"
    client.post(url)
    assert "Someone else has changed" in words(client.post(url, follow=True))
    assert queued(lexicon, reviewer) == ["电极"]


def test_an_entrys_evidence_is_shown_by_run_and_by_publication_year(lexicon, corpus):
    old, new = (add_pairs(corpus, [], date=date(year, 3, 1)) for year in (2019, 2024))
    first = publish_run(corpus, found("セパレータ", "隔板", 4, 0.9))
    second = publish_run(
        corpus,
        found("セパレータ", "隔膜", 15, 0.8, [(new, 15)]),
        found("セパレータ", "隔板", 5, 0.6, [(old, 4), (new, 1)]),
    )
    [trend] = trends_of(lexicon, add(lexicon, entry("セパレーター", "隔板"))[0])
    assert {tuple(chart.series) for chart in trend.charts} == {("隔板", "隔膜")}
    runs, years = [f"Run {first.pk}", f"Run {second.pk}"], ["2019", "2024"]
    assert {chart.title: (chart.labels, chart.series) for chart in trend.charts} == {
        "Share by run": (runs, {"隔板": [1, 0.25], "隔膜": [0, 0.75]}),
        "Score by run": (runs, {"隔板": [0.9, 0.6], "隔膜": [None, 0.8]}),
        "Frequency by run": (runs, {"隔板": [4, 5], "隔膜": [0, 15]}),
        "Share by publication year": (years, {"隔板": [1, 1 / 16], "隔膜": [0, 15 / 16]}),
        "Frequency by publication year": (years, {"隔板": [4, 1], "隔膜": [0, 15]}),
    }


_LISTS = "queue/ decisions/ decisions/comments/ decisions/assignments/ flags/ runs/ runs/{run}/ members/"


@pytest.mark.one_database
@pytest.mark.parametrize("path", [*_LISTS.split(), "corpora/{corpus}/candidates/", "validators/", ""])
def test_a_list_takes_no_more_queries_as_it_grows(lexicon, corpus, client, curator, path):
    def grow(numbers):
        for number in numbers:
            user = User.objects.create(username=f"member{number}")
            member = lexicon.members.create(user=user, role=Role.REVIEWER)
            lexicon.validators.create(parameters={}, created_by=user)
            deciding.accept(lexicon, pair(f"部材{number}", f"部件{number}"), actor=user)
            run = publish_run(corpus, found(f"部材{number}", f"构件{number}", 9), (f"部材{number}", f"部件{number}"))
            raise_flags(run)
            add_comment(candidate(f"部件{number}"), "Right?", actor=user)
            assign(lexicon, [candidate(f"部件{number}")], member)
            first.changes.create(kind=Change.Kind.VALIDATED, source="電極", target=f"电极{number}")

    first = publish_run(corpus, found("電極", "电极", usefulness=2))
    url = urljoin("/l/acme/", path.format(run=first.pk, corpus=corpus.pk))
    client.force_login(curator)
    grow([0])
    client.get(url)
    few = queries_for(client, url)
    grow([1, 2, 3])
    client.get(url)
    assert queries_for(client, url) == few


@pytest.mark.parametrize("model", ["candidate", "phrasepair"])
def test_the_admin_shows_mined_rows_but_cannot_change_them(corpus, admin_client, model):
    run = publish_run(corpus, ("電極", "电极"))
    phrase = {"source": "電極", "target": "电极", "count": 3, "source_hash": 1, "pair_hash": 2}
    row = candidate("电极") if model == "candidate" else PhrasePair.objects.create(corpus=corpus, run=run, **phrase)
    assert "电极" in admin_client.get(f"/admin/mining/{model}/?q=電極").text
    assert "电极" in admin_client.get(f"/admin/mining/{model}/{row.pk}/change/").text
    for action in "change", "delete":
        assert admin_client.post(f"/admin/mining/{model}/{row.pk}/{action}/", {"post": "yes"}).status_code == 403
