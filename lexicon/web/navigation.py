"""The sidebar, and what else the frame of every page needs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Lexicon, Role

_SECTIONS = {
    "": [("Dashboard", "site:dashboard", "space_dashboard", Role.VIEWER)],
    "Review": [
        ("Queue", "review:queue", "fact_check", Role.REVIEWER),
        ("Decisions", "review:decisions", "gavel", Role.VIEWER),
        ("Approvals", "termbase:approvals", "how_to_reg", Role.VIEWER),
        ("Flags", "review:flags", "flag", Role.CURATOR),
    ],
    "Lexicon": [
        ("Entries", "termbase:entries", "menu_book", Role.VIEWER),
        ("Concordance", "corpora:concordance", "manage_search", Role.VIEWER),
        ("Duplicates", "termbase:duplicates", "content_copy", Role.VIEWER),
        ("Conflicts", "termbase:conflicts", "call_split", Role.VIEWER),
        ("Subject fields", "termbase:fields", "category", Role.VIEWER),
        ("History", "termbase:history", "history", Role.VIEWER),
        ("Releases", "termbase:releases", "sell", Role.VIEWER),
    ],
    "Translate": [
        ("Job glossary", "translation:glossary", "list_alt", Role.VIEWER),
        ("Term check", "translation:check", "spellcheck", Role.VIEWER),
        ("Import", "termbase:import", "upload", Role.CURATOR),
        ("Export", "termbase:export", "download", Role.VIEWER),
    ],
    "Mining": [
        ("Corpora", "corpora:corpora", "library_books", Role.VIEWER),
        ("Inbox", "inbox:inbox", "inbox", Role.CURATOR),
        ("Runs", "mining:runs", "manufacturing", Role.VIEWER),
        ("Clusters", "topics:clusters", "bubble_chart", Role.VIEWER),
        ("Validators", "mining:validators", "tune", Role.CURATOR),
        ("Jobs", "jobs:jobs", "pending_actions", Role.VIEWER),
    ],
    "Team": [
        ("Members", "site:members", "group", Role.CURATOR),
        ("Settings", "site:settings", "settings", Role.CURATOR),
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
                sections.setdefault(title, []).append(Link(label, reverse(name, args=[lexicon.slug]), icon))
    links = [link for section in sections.values() for link in section]
    # The dashboard's address begins every other, so it counts only as an exact match.
    above = [link for link in links[1:] if path.startswith(link.url)] + [link for link in links if link.url == path]
    if above:
        max(above, key=lambda link: len(link.url)).current = True
    return sections


def navigation(request: HttpRequest) -> dict[str, Any]:
    """The costly parts are callables, which a fragment never calls."""
    context: dict[str, Any] = {"my_lexicons": lambda: lexicons_of(request.user)}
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
