"""What the drills run inside the installation under test."""

import hashlib
from pathlib import Path

from django.contrib.auth.models import User
from django.core.files import File
from django.core.management import call_command
from django.test import Client

from lexicon.access.lexicons import lexicon_named
from lexicon.access.models import Member, Role
from lexicon.corpora.lookup import create_corpus
from lexicon.corpora.models import Corpus, Document, SentencePair
from lexicon.formats.files.discovery import find_inputs
from lexicon.inbox.ingestion import start_ingestion
from lexicon.mining.export import write_candidates
from lexicon.mining.models import Candidate
from lexicon.termbase.entries.reading import latest_changeset, read_entries
from lexicon.termbase.exchange import uploads
from lexicon.termbase.exchange.importing import start_import
from lexicon.termbase.exchange.planning import ImportOptions


def begin_ingestion(*paths: str) -> None:
    """As the site does with an upload."""
    corpus = Corpus.objects.first() or create_corpus(lexicon_named("default", create=True), "drill", "ja", "zh")
    start_ingestion(corpus, find_inputs(map(Path, paths)), actor=None)


def begin_import(path: str) -> None:
    lexicon = lexicon_named("default", create=True)
    with Path(path).open("rb") as file:
        start_import(lexicon, uploads.keep(lexicon, File(file, Path(path).name)), "", ImportOptions(), actor=None)


def ingestion_outcome(scratch: str) -> dict[str, object]:
    corpus, table = Corpus.objects.get(), Path(scratch, "outcome.tsv")
    write_candidates(corpus, table)
    candidates = _digest(table.read_text())
    call_command("export_phrases", "--corpus", corpus.name, "-o", str(table))
    return {
        "documents": Document.objects.count(),
        "sentence pairs": _digest(sorted(SentencePair.objects.values_list("source", "target"))),
        "phrase table": _digest(table.read_text()),
        "candidates": candidates,
    }


def import_outcome(scratch: str) -> dict[str, object]:
    lexicon = lexicon_named("default")
    entries = sorted(repr((entry.terms, entry.note)) for entry in read_entries(lexicon))
    return {"changesets": latest_changeset(lexicon), "count": len(entries), "entries": _digest(entries)}


def seat_reviewers(count: int) -> list[tuple[int, str, list[str]]]:
    """For each new reviewer: the id, a signed-in session, and pairs to decide whose terms are nobody else's."""
    lexicon, seats = lexicon_named("default"), []
    best = Candidate.objects.current().filter(validated=True).order_by("frequency", "pair_hash")
    addresses = list({candidate.term_hash: candidate.address for candidate in best}.values())[::-1]
    for number in range(count):
        user, browser = User.objects.create(username=f"reviewer{number}"), Client()
        Member.objects.create(lexicon=lexicon, user=user, role=Role.REVIEWER)
        browser.force_login(user)
        seats.append((user.pk, browser.cookies["sessionid"].value, addresses[number::count]))
    return seats


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
