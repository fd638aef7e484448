import pickle

from django.db import connection
from django.utils import translation

from lexicon.errors import UserError
from lexicon.jobs.models import Job, Step
from lexicon.message_fields import MARK
from lexicon.messages import all_of, counted, english, in_context, listed, message, sentences

_NAME = '100% "%(name)s" {x}\n電極'
_NESTED = message("%(name)s is now a %(role)s.", name=_NAME, role=listed([message("viewer"), message("curator")]))


def test_a_message_is_written_when_it_is_read():
    error = UserError(sentences([_NESTED, _NESTED]))
    assert str(error) == " ".join([f"{_NAME} is now a viewer, curator."] * 2)
    with translation.override("ja"):
        assert str(error) == f"{_NAME}を閲覧者、キュレーターに変更しました。" * 2
        assert english(error.text).endswith("viewer, curator.")
        assert [str(in_context(context, "Done")) for context in ("job", "nowhere")] == ["完了", "Done"]
    assert pickle.loads(pickle.dumps(error)).text == error.text


def test_counts_and_lists():
    assert [str(counted("%(count)s row", "%(count)s rows", n)) for n in (1, 12345)] == ["1 row", "12,345 rows"]
    assert [str(all_of("abc"[:n])) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert len({hash(message("%(n)s", n=n)) for n in range(100)}) == 100


def test_the_words_in_a_message_can_be_found_and_replaced_at_any_depth():
    text = all_of(["secret", message("%(what)s of %(n)s", what="secret", n=2), "open"])
    assert text.strings() == ["secret", "secret", "open"]
    assert str(text.rewritten(lambda words: words.replace("secret", "-"))) == "-, - of 2 and open"


def test_messages_and_plain_text_come_back_from_the_database_as_they_were(lexicon):
    report = {"notes": [_NESTED, [_NAME, counted("a", "b", 2)]], "code": "x", "pairs": 3}
    Job.objects.create(lexicon=lexicon, title=_NESTED, error=_NAME, report=report)
    assert Job.objects.values_list("title", "error", "report").get(title=_NESTED) == (_NESTED, _NAME, report)
    Job.objects.update(title=MARK + (lookalike := '{"code": "%(a)s", "values": {}}'))
    assert Job.objects.get().title == lookalike


def test_what_an_earlier_version_stored_is_shown_as_it_is(client, lexicon, viewer):
    job = Job.objects.create(lexicon=lexicon)
    with connection.cursor() as cursor:
        old = ["Ingest 100% of 2 files", f"{MARK}odd.xml", '{"notes": ["A note"]}']
        cursor.execute("UPDATE jobs_job SET title = %s, error = %s, report = %s", old)
    for name, label in ("corpora.read", "Reading files"), ("gone.since", "Old work"):
        Step.objects.create(job=job, stage=0, name=name, label=label)
    client.force_login(viewer)
    page = client.get(job.get_absolute_url(), headers={"Accept-Language": "ja"}).text
    shown = "Ingest 100% of 2 files", "odd.xml", "A note", "ファイルの読み込み", "Old work"
    assert [text for text in shown if text not in page] == []
