"""A lexicon with something on every page."""

from dataclasses import replace

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.test import Client
from django.utils import timezone

from extraction.validation.model import shipped_validator
from lexicon.access.members import invite
from lexicon.access.models import Role
from lexicon.inbox.models import Inbox
from lexicon.notifications.models import Event
from lexicon.notifications.webhooks.events import enqueue
from lexicon.questions.asking import ask
from lexicon.review.assignments import add_comment, assign
from lexicon.review.flags import raise_flags
from lexicon.review.models import Flag
from lexicon.termbase.entries.curation import edit_entry
from lexicon.termbase.entries.reading import get_entry
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.models import Changeset, Decision
from lexicon.termbase.subject_fields import create_field
from lexicon.topics.models import Run as Clustering
from lexicon.topics.pipeline import start_clustering
from tests.corpora.building import make_corpus
from tests.review.building import candidate, found, publish_run
from tests.termbase import deciding
from tests.termbase.building import add, entry, pair


def furnish(lexicon, word, actor):
    """One of everything, each with the word in its text. Returns their ids."""
    corpus = make_corpus(lexicon, word)
    family = corpus.families.create(name=word)
    deciding.reject(lexicon, pair(word, f"{word}误"), actor=actor, reason=word)
    made, _ = add(
        lexicon, entry(f"{word}電極", f"{word}电极"), entry(f"{word}電極", f"{word}极").with_state("proposed")
    )
    run = publish_run(corpus, (f"{word}電極", f"{word}端子"), number=word, title=word, family=family, applicants=[word])
    raise_flags(run)
    add_comment(candidate(f"{word}端子"), word, actor=actor)
    create_release(lexicon, word, actor=None)
    invite(lexicon, Role.VIEWER, actor=None, note=word)
    Inbox.objects.create(corpus=corpus, folder=f"{lexicon.slug}/{word}")
    document = corpus.documents.get()
    original = corpus.originals.create(name=f"{word}.txt", stored_as=default_storage.save(word, ContentFile(word)))
    clustering = corpus.clustering_runs.create(current=True, finished=timezone.now())
    cluster = clustering.clusters.create(number=1, name=word)
    cluster.memberships.create(document=document, language="ja")
    languages = {"source_language": "ja", "target_language": "zh"}
    question, _ = ask(lexicon, actor=actor, source=f"{word}電極", target=word, text=word, quotation=word, **languages)
    webhook = lexicon.webhooks.create(url=f"http://127.0.0.1/{word}", events=[Event.RELEASE], creator_name=word)
    enqueue(webhook, Event.TEST, {})
    things = {
        "question": question,
        "webhook": webhook,
        "member": actor.memberships.get(),
        "invitation": lexicon.invitations.get(),
        "job": lexicon.jobs.create(kind="cluster", title=word, state="failed", error=word),
        "field": create_field(lexicon, word, "H01L"),
        "corpus": corpus,
        "family": family,
        "document": document,
        "copy": document.copies.create(original=original, name=original.name),
        "alignment": corpus.alignments.get(),
        "pair": corpus.pairs.get(),
        "clustering": clustering,
        "cluster": cluster,
        "decision": Decision.objects.get(lexicon=lexicon),
        "flag": Flag.objects.get(lexicon=lexicon),
        "run": run,
        "validator": lexicon.validators.create(parameters=shipped_validator("wide").to_json()),
    }
    others = {"entry": made.id, "change": 1, "candidate": candidate(f"{word}端子").address, "": 1}
    return {name: thing.pk for name, thing in things.items()} | others


def furnish_fully(lexicon, reviewer, curator):
    """Some pages and buttons appear only where there is a second run, revision, document or verdict."""
    ids = furnish(lexicon, "zircon", reviewer)
    corpus = lexicon.corpora.get()
    pairs = ("基板", "衬底"), ("基板", "基片"), ("軸受", "轴承"), ("歯車", "齿轮"), found("記載", "述", score=0.1)
    publish_run(corpus, *pairs, family=corpus.families.get())
    corpus.documents.latest("pk").copies.create(original=corpus.originals.get(), name="zircon.txt")
    assign(lexicon, [candidate("衬底")], curator.memberships.get())
    assign(lexicon, [candidate("轴承")], reviewer.memberships.get())
    earlier = Clustering.objects.create(corpus=corpus, finished=timezone.now(), pair_count=1)
    earlier.clusters.create(number=1)
    start_clustering(corpus, actor=None)
    edit_entry(lexicon, replace(get_entry(lexicon, ids["entry"]), note="Checked"), actor=curator)
    twin = Decision.objects.get()
    twin.pk, twin.verdict = None, "accepted"
    twin.save()
    Changeset.objects.filter(pk=twin.changeset_id).update(decided=2)
    deciding.accept(lexicon, pair("端子", "端子"), actor=reviewer)
    return ids


def client_of(user):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client
