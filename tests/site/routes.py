"""Who may use each route. A new route needs a line here."""

from typing import NamedTuple

from lexicon.access.models import Role

VIEWER, REVIEWER, CURATOR = Role
SUPERUSER = CURATOR + 1


class Access(NamedTuple):
    """The lowest role for a GET and for a POST (None: it takes no GET), and what the route's argument names."""

    read: int | None
    write: int
    subject: str = ""


def page(role, subject="", write=None):
    return Access(role, write or role, subject)


def action(role, subject=""):
    return Access(None, role, subject)


IN_A_LEXICON = {
    "site:settings": page(CURATOR),
    "site:members": page(CURATOR),
    "site:member": action(CURATOR, "member"),
    "site:revoke_invitation": action(CURATOR, "invitation"),
    "jobs:jobs": page(VIEWER),
    "jobs:job": page(VIEWER, "job"),
    "jobs:cancel": action(CURATOR, "job"),
    "jobs:retry": action(CURATOR, "job"),
    "termbase:entries": page(VIEWER),
    "termbase:new_entry": page(CURATOR),
    "termbase:edit_entry": page(CURATOR, "entry"),
    "termbase:split_entry": page(CURATOR, "entry"),
    "termbase:retire_entry": action(CURATOR, "entry"),
    "termbase:restore_entry": action(CURATOR, "entry"),
    "termbase:bulk_edit": page(CURATOR),
    "termbase:merge": page(CURATOR),
    "termbase:copy": page(CURATOR),
    "termbase:approvals": page(VIEWER, write=REVIEWER),
    "termbase:duplicates": page(VIEWER),
    "termbase:conflicts": page(VIEWER),
    "termbase:settle_verdicts": action(CURATOR, "decision"),
    "termbase:fields": page(VIEWER, write=CURATOR),
    "termbase:field": page(CURATOR, "field"),
    "termbase:history": page(VIEWER),
    "termbase:changeset": page(VIEWER, "change"),
    "termbase:undo": page(REVIEWER, "change"),
    "termbase:releases": page(VIEWER, write=CURATOR),
    "termbase:compare": page(VIEWER),
    "termbase:import": page(CURATOR),
    "termbase:import_preview": page(CURATOR),
    "termbase:export": page(VIEWER),
    "translation:check": page(VIEWER),
    "translation:check_settings": page(VIEWER, write=CURATOR),
    "translation:switch_entry": action(CURATOR, "entry"),
    "corpora:corpora": page(VIEWER),
    "corpora:new_corpus": page(CURATOR),
    "corpora:corpus": page(VIEWER, "corpus"),
    "corpora:families": page(VIEWER, "corpus"),
    "corpora:settings": page(CURATOR, "corpus"),
    "corpora:family": page(VIEWER, "family"),
    "corpora:document": page(VIEWER, "document"),
    "corpora:original": page(VIEWER, "copy"),
    "corpora:alignment": page(VIEWER, "alignment"),
    "corpora:pair": page(VIEWER, "pair"),
    "topics:clusters": page(VIEWER),
    "topics:cluster": page(VIEWER, "cluster", write=CURATOR),
    "topics:start": action(CURATOR, "corpus"),
    "topics:schedule": action(CURATOR, "corpus"),
    "topics:progress": page(VIEWER, "job"),
    "topics:run": page(VIEWER, "clustering"),
    "topics:word_pairs": page(VIEWER, "clustering"),
    "topics:use_run": action(CURATOR, "clustering"),
    "topics:delete_run": action(CURATOR, "clustering"),
    "review:queue": page(REVIEWER),
    "review:queue_step": action(REVIEWER),
    "review:queue_size": page(REVIEWER),
    "review:bulk": page(REVIEWER),
    "review:decisions": page(VIEWER),
    "review:reopen": action(REVIEWER, "decision"),
    "review:comments": page(VIEWER),
    "review:assignments": page(REVIEWER),
    "review:unassign": action(CURATOR, "member"),
    "review:flags": page(CURATOR),
    "review:dismiss_flag": action(CURATOR, "flag"),
    "review:candidates": page(VIEWER, "corpus"),
    "review:all_candidates": page(VIEWER),
    "review:candidate": page(VIEWER, "candidate"),
    "review:evidence": page(VIEWER, "entry"),
    "mining:runs": page(VIEWER),
    "mining:run": page(VIEWER, "run"),
    "mining:validators": page(CURATOR),
    "mining:validator": page(CURATOR, "validator"),
    "mining:switch_validator": action(CURATOR, "validator"),
    "mining:restore_validator": action(CURATOR),
    "inbox:inbox": page(CURATOR),
    "inbox:corpus": page(CURATOR, "corpus"),
    "inbox:upload": action(CURATOR, "corpus"),
    "inbox:read_now": action(CURATOR, "corpus"),
    "inbox:stop_watching": action(CURATOR, "corpus"),
    "inbox:link": action(CURATOR, "document"),
    "inbox:unlink": action(CURATOR, "document"),
    "site:dashboard": page(VIEWER),
    "site:failed_jobs": page(REVIEWER),
    "site:set_aside": page(CURATOR),
    "site:entry": page(VIEWER, "entry"),
    "translation:glossary": page(VIEWER),
    "translation:export_sentences": page(VIEWER),
    "corpora:concordance": page(VIEWER),
    "questions:questions": page(VIEWER),
    "questions:ask": page(VIEWER),
    "questions:question": page(VIEWER, "question"),
    "questions:answer": action(REVIEWER, "question"),
    "questions:find_entries": page(REVIEWER, "question"),
    "notifications:webhooks": page(CURATOR),
    "notifications:webhook": page(CURATOR, "webhook"),
    "operations:withdraw": page(CURATOR, "document"),
    "operations:delete_corpus": page(CURATOR, "corpus"),
    "operations:purges": page(CURATOR, write=SUPERUSER),
}

# These belong to no lexicon. The value is the answer to a GET by someone signed out, and by anyone signed in.
ELSEWHERE = {
    "site:home": (302, 200),
    "site:search": (302, 200),
    "site:tokens": (302, 200),
    "site:revoke_token": (302, 405),
    "site:new_lexicon": (302, 403),
    "site:join": (404, 404),
    "preferences": (302, 200),
    "choose_language": (405, 405),
    "notifications:digest": (302, 200),
    "notifications:stop_digest": (404, 404),
    "first_account": (404, 404),
    "health": (503, 503),  # No worker runs in this test.
    "api:schema": (200, 200),
    "api:browse": (302, 200),
    "api:lexicons": (401, 200),
}

# allauth's, under /accounts/. The value is the answer to a GET by someone signed out, and by anyone signed in.
ACCOUNTS = {
    "login/": (200, 302),
    "logout/": (302, 200),
    "inactive/": (200, 200),
    "signup/": (200, 302),
    "reauthenticate/": (302, 200),
    "reauthenticate/code/": (302, 302),
    "reauthenticate/code/confirm/": (302, 302),
    "email/": (302, 200),
    "confirm-email/": (200, 200),
    "confirm-email/1/": (200, 200),
    "login/code/confirm/": (302, 302),
    "password/change/": (302, 200),
    "password/set/": (302, 302),
    "password/reset/": (200, 200),
    "password/reset/done/": (200, 200),
    "password/reset/key/1-1/": (200, 200),
    "password/reset/key/done/": (200, 200),
    "3rdparty/": (302, 200),
    "3rdparty/signup/": (302, 302),
    "3rdparty/login/cancelled/": (200, 200),
    "3rdparty/login/error/": (401, 401),
    "social/connections/": (301, 301),
    "social/signup/": (301, 301),
    "social/login/cancelled/": (301, 301),
    "social/login/error/": (301, 301),
}
