"""What the upgrade derives from the rows that 0.1.0 stored."""

from importlib import import_module

from django.apps import apps

from lexicon.messages import Message, english, listed, message
from lexicon.termbase.models import Decision, Term
from lexicon.termbase.subject_fields import create_field, rename_field
from tests.termbase.building import add, entry, pair
from tests.termbase.deciding import reject
from tests.termbase.exchange.importing import take

migration = import_module("lexicon.termbase.migrations.0004_approval_and_names")


def test_a_verdict_gets_the_name_of_its_deleted_author_though_another_copied_it(lexicon, curator, reviewer):
    create_field(lexicon, "Chips")
    reject(lexicon, pair("基板", "地板"), actor=reviewer, field="Chips")
    rename_field(lexicon, "Chips", "ICs", actor=curator)
    reviewer.delete()
    Decision.history.update(actor_name="")
    migration.name_deciders(apps, None)
    assert list(Decision.history.values_list("actor_name", flat=True)) == ["reviewer", "reviewer"]


def test_stored_readings_get_the_keys_that_new_ones_get(lexicon):
    take(lexicon, "日本語,読み,中国語\n軸受,じくうけ,轴承\n")
    add(lexicon, entry("弁", "阀", extras={"multiterm": {"fields": {"Reading": "べん"}}}))
    keys = Term.history.exclude(reading_key="").values_list("text", "reading_key")
    written = dict(keys.all())
    Term.history.update(reading_key="")
    migration.key_readings(apps, None)
    assert dict(keys.all()) == written == {"軸受": "ジクウケ", "弁": "ベン"}


def test_sentences_that_code_wrote_get_their_codes_and_peoples_words_stay(lexicon):
    rows = [
        ("accept", "origin", "Run 3 of a, b 100%", True),
        ("bulk_decision", "origin", "Run 3 of 特許, Run 14 of claims", True),
        ("copy", "origin", "Another lexicon", True),
        ("reject", "reason", "Against the client's usage", True),
        ("reopen", "reason", "Settled colliding verdicts", True),
        ("edit", "reason", "Restored the entry as it was after change 12", True),
        ("import", "origin", "Run 1 of tests.csv", False),
        ("reject", "reason", "Not a term, I think", False),
        ("edit", "reason", "Restored the entry as it was after change of plan", False),
    ]
    for number, (kind, column, sentence, _) in enumerate(rows, 1):
        lexicon.changesets.create(number=number, kind=kind, **{column: sentence})
    import_module("lexicon.termbase.migrations.0006_messages").give_codes(apps, None)
    texts = [getattr(one, row[1]) for one, row in zip(lexicon.changesets.order_by("number"), rows, strict=True)]
    assert [(english(text), isinstance(text, Message)) for text in texts] == [row[2:] for row in rows]
    runs = [("3", "特許"), ("14", "claims")]
    assert texts[1] == listed(message("Run %(run)s of %(corpus)s", run=run, corpus=name) for run, name in runs)
