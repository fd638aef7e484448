"""Keeps this version's database and backup, for every later version to open: python -m tests.frozen.freeze

Run it once for each release that changes what is stored. The folders of released versions are never made again.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from benchmarks.support.installation import ROOT, Installation

FROZEN = Path(__file__).parent

_TEAMWORK = """
    from django.contrib.auth.models import User
    from lexicon.access.lexicons import lexicon_named
    from lexicon.access.models import Member, Role
    from lexicon.access.preferences import Preferences
    from lexicon.jobs.models import Step
    from lexicon.notifications.models import Event, Subscription
    from lexicon.questions.asking import ask
    from lexicon.termbase.entries.curation import remove_entries
    from lexicon.termbase.entries.reading import read_entries

    lexicon, user = lexicon_named("demo"), User.objects.create_user("curator", password="frozen fixture")
    Member.objects.create(lexicon=lexicon, user=user, role=Role.CURATOR)
    remove_entries(lexicon, list(read_entries(lexicon))[:1], actor=user, reason="Removed after the release")
    ask(lexicon, actor=user, source="歯車", target="齿轮", text="Claim 1", source_language="ja", target_language="zh")
    lexicon.webhooks.create(url="https://hooks.example.com/", events=[Event.RELEASE], creator_name="curator")
    Subscription.objects.create(user=user, frequency="weekly", site_url="https://terms.example.com")
    Preferences.objects.create(user=user, language="ja", time_zone="Asia/Tokyo")
    Step.objects.update(worker="")
"""
# What a user can see of the data. Later versions may ask more, or in another way, but get the same answers.
FACTS = """
    from django.contrib.auth.models import User
    from django_celery_beat.models import PeriodicTask
    from lexicon.access.lexicons import lexicon_named, role_of
    from lexicon.access.preferences import Preferences
    from lexicon.corpora.models import Document, SentencePair
    from lexicon.mining.models import Candidate
    from lexicon.notifications.models import Subscription
    from lexicon.termbase.models import Decision
    from lexicon.termbase.entries.reading import read_entries
    from lexicon.termbase.history.releases import release_named

    lexicon, user = lexicon_named("demo"), User.objects.get(username="curator")

    def entries(as_of=None):
        terms = (entry.terms for entry in read_entries(lexicon, as_of=as_of))
        return sorted("; ".join(f"{t.language} {t.text} {t.usage} {len(t.contexts)}" for t in one) for one in terms)

    print(json.dumps({
        "entries": entries(),
        "entries at the release": entries(release_named(lexicon, "frozen").number),
        "history": [f"{c.kind} by {c.actor_name}" for c in lexicon.changesets.published().order_by("number")],
        "decisions": sorted(f"{d.source} {d.target} {d.verdict}" for d in Decision.objects.all()),
        "documents": sorted(Document.objects.values_list("number", flat=True)),
        "sentence pairs": SentencePair.objects.count(),
        "validated pairs": Candidate.objects.current().filter(validated=True).count(),
        "schedules": PeriodicTask.objects.count(),
        "origins": sorted({str(c.origin) for c in lexicon.changesets.published()}),
        "jobs": [str(job.title) for job in lexicon.jobs.order_by("pk")],
        "questions": [f"{q.source} {p.target} {p.text}" for q in lexicon.questions.all() for p in q.posts.all()],
        "webhooks": [webhook.url for webhook in lexicon.webhooks.all()],
        "digests": [one.frequency for one in Subscription.objects.all()],
        "preferences": [f"{one.language} {one.time_zone}" for one in Preferences.objects.all()],
        "curator": [user.check_password("frozen fixture"), str(role_of(user, lexicon).label)],
    }))
"""


def _shorten_paths(session):
    """Files are named by their whole path, which is the maker's own business."""
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    with session:
        for table, column in session.execute(columns).fetchall():
            named = f"""typeof("{column}") = 'text' AND instr("{column}", :root)"""
            shorten = f"""UPDATE "{table}" SET "{column}" = replace("{column}", :root, '') WHERE {named}"""
            session.execute(shorten, {"root": f"{ROOT}/"})


def freeze():
    folder = FROZEN / version("termloom")
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        termloom = Installation(Path(home))
        termloom("demo", "--first-batch-only", check=True)
        termloom("release", "frozen", "--lexicon", "demo", check=True)
        termloom.python(_TEAMWORK)
        facts = json.dumps(termloom.python(FACTS), ensure_ascii=False, indent=1)
        database = termloom.home / "termloom.sqlite3"
        with closing(sqlite3.connect(database)) as session:
            _shorten_paths(session)
            session.execute("VACUUM")
        for local_path in (ROOT, home):
            assert str(local_path).encode() not in database.read_bytes(), f"The database names {local_path}."
        termloom("backup", folder / "backup.zip", check=True)
        (termloom.home / "secret_key").unlink()
        shutil.make_archive(folder / "home", "zip", home)
        (folder / "facts.json").write_text(facts + "\n", encoding="utf-8")
    print(f"Wrote {folder.relative_to(ROOT)}.")


if __name__ == "__main__":
    freeze()
