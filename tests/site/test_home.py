"""The first page: what waits for a person, and the search over their lexicons."""

import random
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from lxml import html

from lexicon.access.models import Lexicon, Role
from lexicon.errors import UserError
from lexicon.mining.models import Candidate
from lexicon.review.assignments import assign
from lexicon.review.flags import raise_flags
from lexicon.review.queue.counts import count_run
from lexicon.site.waiting import waiting_for
from lexicon.termbase.approval.approvable import approvable_entries
from lexicon.termbase.approval.lexicon_proposals import propose
from lexicon.termbase.approval.proposals import approve_entries, may_approve
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.models import SettingChange
from tests.corpora.building import make_corpus
from tests.review.building import found, publish_run, queries_for, words
from tests.termbase import deciding
from tests.termbase.building import add, entry, pair

_EVERYTHING = {
    "answers": 1,
    "questions": 2,
    "assigned": 2,
    "pairs": 4,
    "proposals": 2,
    "flags": 1,
    "jobs": 1,
    "files": 2,
}


def busy_lexicon(name, user, role, target="zh"):
    """Something of every kind waits in it, beside something that looks alike and does not."""
    lexicon = Lexicon.objects.create(name=name, slug=name)
    colleague = User.objects.create(username=f"colleague in {name}")
    members = [lexicon.members.create(user=one, role=Role.CURATOR) for one in (user, colleague)]
    corpus = make_corpus(lexicon, target=target)
    add(lexicon, Entry((EntryTerm("ja", "電極"), EntryTerm(target, "电极"))))
    pairs = ("電極", "极板", 9), ("電極", "电极"), ("基板", "衬底"), found("基板", "板", score=0.1), ("軸受", "轴承")
    run = publish_run(corpus, *pairs, ("端子", "端子"), ("歯車", "齿轮"), found("記載", "述", score=0.1))
    count_run(run)
    raise_flags(run)
    for source, member in zip(["基板", "軸受"], members, strict=True):
        assign(lexicon, Candidate.objects.filter(corpus=corpus, source=source), member)
    Lexicon.objects.filter(pk=lexicon.pk).update(second_approval=True)
    lexicon.refresh_from_db()
    for actor, source in (user, "膜"), (colleague, "層"):
        add(lexicon, entry(source, source), actor=actor)
        propose(lexicon, SettingChange("subject_field", source, "Films"), actor=actor)
    for state in "open", "open", "answered":
        question = lexicon.questions.create(source="弁", source_language="ja", target_language=target, state=state)
        post = question.posts.create(kind="question", author=user, author_name="asker")
    question.askers.create(user=user, unseen=post)
    report = {"failed_files": ["a.pdf", "b.zip"], "failures": ["a.pdf: it has no text.", "b.zip: it is damaged."]}
    lexicon.jobs.create(kind="ingestion", title="Ingest", state="done", lock=corpus.lock, report=report)
    for state in "failed", "cancelled":
        lexicon.jobs.create(kind="import", title="Import", state=state, actor=colleague)
    lexicon.members.filter(user=user).update(role=role)
    return lexicon


def waiting(user):
    return {one.lexicon.name: {item.name: item.count for item in one.items} for one in waiting_for(user)}


@pytest.fixture
def person(db, client):
    client.force_login(user := User.objects.create(username="person"))
    return user


def test_what_waits_follows_the_role_in_each_lexicon_and_each_number_opens_a_list_of_as_many(person, client):
    for role in Role:
        busy_lexicon(role.name.lower(), person, role, "zh-TW" if role == Role.REVIEWER else "zh")
    busy_lexicon("left", person, Role.CURATOR).members.filter(user=person).delete()
    reviewed = {name: count for name, count in _EVERYTHING.items() if name not in ("flags", "jobs", "files")}
    assert waiting(person) == {"curator": _EVERYTHING, "reviewer": reviewed, "viewer": {"answers": 1}}
    page = client.get("/")
    assert "left" not in words(page)
    links = html.fromstring(page.text).xpath("//*[@id='waiting']//li/a")
    assert len(links) == 14
    for link in links:
        address = urlsplit(link.get("href"))
        if address.path.endswith("/queue/"):
            length = int(client.get(f"{address.path}size/?{address.query}&min_score=0").text.split()[0])
        else:
            listed = client.get(address.geturl()).context
            length = listed["page"].paginator.count + len(listed.get("proposals", ()))
        assert (address, length) == (address, int(link.findtext("b")))


def test_what_is_dealt_with_leaves_the_page(lexicon, reviewer, client):
    publish_run(make_corpus(lexicon), ("電極", "电极"))
    client.force_login(reviewer)
    assert "1 Validated pairs that wait" in words(client.get("/"))
    deciding.accept(lexicon, pair("電極", "电极"), actor=reviewer)
    assert "Nothing is waiting for you." in words(client.get("/"))


def test_an_administrator_has_every_lexicon_and_a_closed_account_none(lexicon, viewer, outsider, admin_user):
    viewer.is_active = False
    assert (waiting(admin_user), waiting(viewer)) == ({"Acme": {}, "Elsewhere": {}}, {})


def test_the_page_and_its_search_take_no_more_queries_with_more_lexicons(person, client):
    def queries():
        return [queries_for(client, url) for url in ("/", "/search/?q=電極", "/search/?q=弁")]

    busy_lexicon("first", person, Role.CURATOR)
    client.get("/")
    few = queries()
    for name, role, target in ("second", Role.CURATOR, "en"), ("third", Role.REVIEWER, "zh"):
        busy_lexicon(name, person, role, target)
    assert queries() == few
    assert waiting(person)["second"] == _EVERYTHING


def test_the_proposals_that_i_can_approve_are_those_that_the_rule_lets_me(lexicon, reviewer, curator):
    Lexicon.objects.update(second_approval=True)
    lexicon.refresh_from_db()
    generator, people, verdicts = random.Random(0), [reviewer, curator], set()
    for number in range(6):
        add(lexicon, entry(f"部材{number}", f"部件{number}"), actor=people[number % 2])
    for number in range(30):
        one, other = generator.sample(list(read_entries(lexicon)), 2)
        actor = generator.choice(people)
        with suppress(UserError):
            match generator.choice(["synonym", "synonym", "definition", "approve", "approve", "merge"]):
                case "synonym":
                    terms = (*one.terms, EntryTerm("zh", f"构件{number}"))
                    curation.edit_entry(lexicon, replace(one, terms=terms), actor=actor)
                case "definition":
                    curation.edit_entry(lexicon, replace(one, definition=str(number)), actor=actor)
                case "approve":
                    approve_entries(lexicon, [one], actor=actor)
                case "merge":
                    curation.merge_entries(lexicon, [one, other], actor=actor)
        entries = [one for one in read_entries(lexicon) if one.waiting]
        for user in people:
            allowed = {one.id for one in entries if may_approve(lexicon, one, user)}
            assert set(approvable_entries([lexicon], user).values_list("concept", flat=True)) == allowed
            verdicts |= {(bool(one.amendments), one.id in allowed) for one in entries}
    assert len(verdicts) == 4


def hits(client, query, **more):
    page = client.get("/search/", {"q": query, **more})
    return [(hit.lexicon.name, hit.entry.terms[0].text) for hit in page.context["hits"]]


def test_the_search_covers_my_lexicons_and_no_others_with_exact_hits_first(lexicon, viewer, outsider, client):
    second = Lexicon.objects.create(name="Second", slug="second")
    second.members.create(user=viewer, role=Role.VIEWER)
    _, removed = add(lexicon, entry("ゲート電極", "栅极"), entry("電極板", "极板"))
    curation.remove_entries(lexicon, [removed], actor=None)
    add(second, entry("電極", "电极"), Entry((EntryTerm("ja", "センサー"), EntryTerm("en", "sensor"))))
    add(outsider.memberships.get().lexicon, entry("電極", "秘密"))
    client.force_login(viewer)
    assert hits(client, "電極") == [("Second", "電極"), ("Acme", "ゲート電極")]
    assert hits(client, "ｾﾝｻ") == hits(client, "Sensors") == [("Second", "センサー")]
    assert hits(client, "秘密") == []


def test_with_no_hit_i_can_ask_in_each_of_my_lexicons(lexicon, viewer, outsider, client):
    client.force_login(viewer)
    page = client.get("/search/", {"q": "<b>弁 & 座"})
    assert "No entry in your lexicons has “<b>弁 & 座”." in words(page)
    [ask] = html.fromstring(page.text).xpath("//a[starts-with(., 'Ask for')]/@href")
    assert html.fromstring(client.get(ask).text).xpath("//input[@name='source']/@value") == ["<b>弁 & 座"]


def test_the_hits_are_paged(lexicon, viewer, client):
    add(lexicon, *(entry(f"部材{number:02}", "部件") for number in range(60)))
    client.force_login(viewer)
    assert [text for page in (1, 2) for _, text in hits(client, "部材", page=page)] == [
        f"部材{n:02}" for n in range(60)
    ]


@pytest.mark.parametrize("query", ["", " ", "\0", "%", "電" * 2000], ids=range(5))
def test_an_odd_query_finds_nothing(lexicon, viewer, client, query):
    add(lexicon, entry("電極", "电极"))
    client.force_login(viewer)
    assert hits(client, query, page="x") == []


def test_someone_with_no_lexicon_is_told_how_to_get_one(person, outsider, client):
    for url in "/", "/search/?q=電極":
        assert "Ask a curator for an invitation link." in words(client.get(url))
