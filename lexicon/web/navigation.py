"""The sidebar, and what else the frame of every page needs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Lexicon, Role

_SECTIONS = {
    "": [(_("Dashboard"), "site:dashboard", "space_dashboard", Role.VIEWER)],
    _("Review"): [
        (_("Queue"), "review:queue", "fact_check", Role.REVIEWER),
        (_("Decisions"), "review:decisions", "gavel", Role.VIEWER),
        (_("Approvals"), "termbase:approvals", "how_to_reg", Role.VIEWER),
        (_("Flags"), "review:flags", "flag", Role.CURATOR),
    ],
    _("Lexicon"): [
        (_("Entries"), "termbase:entries", "menu_book", Role.VIEWER),
        (_("Concordance"), "corpora:concordance", "manage_search", Role.VIEWER),
        (_("Duplicates"), "termbase:duplicates", "content_copy", Role.VIEWER),
        (_("Conflicts"), "termbase:conflicts", "call_split", Role.VIEWER),
        (_("Subject fields"), "termbase:fields", "category", Role.VIEWER),
        (_("History"), "termbase:history", "history", Role.VIEWER),
        (_("Releases"), "termbase:releases", "sell", Role.VIEWER),
    ],
    _("Translate"): [
        (_("Job glossary"), "translation:glossary", "list_alt", Role.VIEWER),
        (_("Term check"), "translation:check", "spellcheck", Role.VIEWER),
        (_("Questions"), "questions:questions", "forum", Role.VIEWER),
        (_("Import"), "termbase:import", "upload", Role.CURATOR),
        (_("Export"), "termbase:export", "download", Role.VIEWER),
    ],
    _("Mining"): [
        (_("Corpora"), "corpora:corpora", "library_books", Role.VIEWER),
        (_("Inbox"), "inbox:inbox", "inbox", Role.CURATOR),
        (_("Runs"), "mining:runs", "manufacturing", Role.VIEWER),
        (_("Clusters"), "topics:clusters", "bubble_chart", Role.VIEWER),
        (_("Validators"), "mining:validators", "tune", Role.CURATOR),
        (_("Jobs"), "jobs:jobs", "pending_actions", Role.VIEWER),
    ],
    _("Team"): [
        (_("Members"), "site:members", "group", Role.CURATOR),
        (_("Webhooks"), "notifications:webhooks", "webhook", Role.CURATOR),
        (_("Settings"), "site:settings", "settings", Role.CURATOR),
    ],
}


@dataclass
class Link:
    label: str
    url: str
    icon: str
    current: bool = False


def sidebar(lexicon: Lexicon, role: Role, path: str) -> dict[str, list[Link]]:
    sections: dict[str, list[Link]] = {}
    for title, entries in _SECTIONS.items():
        for label, name, icon, needed in entries:
            if role >= needed:
                link = Link(gettext(label), reverse(name, args=[lexicon.slug]), icon)
                sections.setdefault(gettext(title), []).append(link)
    links = [link for section in sections.values() for link in section]
    # The dashboard's address begins every other, so it counts only as an exact match.
    above = [link for link in links[1:] if path.startswith(link.url)] + [link for link in links if link.url == path]
    if above:
        max(above, key=lambda link: len(link.url)).current = True
    return sections


def navigation(request: HttpRequest) -> dict[str, Any]:
    """The costly parts are callables, which a fragment never calls."""
    context: dict[str, Any] = {"my_lexicons": lambda: lexicons_of(request.user), "site_languages": settings.LANGUAGES}
    if lexicon := getattr(request, "lexicon", None):
        role: Role = request.role  # type: ignore[attr-defined]
        context |= {
            "lexicon": lexicon,
            "my_role": role.label,
            "can_review": role >= Role.REVIEWER,
            "can_curate": role >= Role.CURATOR,
            "sidebar": partial(sidebar, lexicon, role, request.path),
        }
    return context
