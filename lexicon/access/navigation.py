"""The links of the sidebar."""

from dataclasses import dataclass

from django.urls import reverse

from lexicon.access.models import Lexicon, Role

_SECTIONS = {
    "": [
        ("Dashboard", "site:dashboard", "space_dashboard", Role.VIEWER),
    ],
    "Review": [
        ("Queue", "mining:queue", "fact_check", Role.REVIEWER),
        ("Decisions", "mining:decisions", "gavel", Role.VIEWER),
        ("Approvals", "termbase:approvals", "how_to_reg", Role.VIEWER),
        ("Flags", "mining:flags", "flag", Role.CURATOR),
    ],
    "Lexicon": [
        ("Entries", "termbase:entries", "menu_book", Role.VIEWER),
        ("Concordance", "site:concordance", "manage_search", Role.VIEWER),
        ("Duplicates", "termbase:duplicates", "content_copy", Role.VIEWER),
        ("Conflicts", "termbase:conflicts", "call_split", Role.VIEWER),
        ("Subject fields", "termbase:fields", "category", Role.VIEWER),
        ("History", "termbase:history", "history", Role.VIEWER),
        ("Releases", "termbase:releases", "sell", Role.VIEWER),
    ],
    "Translate": [
        ("Job glossary", "site:glossary", "list_alt", Role.VIEWER),
        ("Term check", "termbase:check", "spellcheck", Role.VIEWER),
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
        ("Members", "access:members", "group", Role.CURATOR),
        ("Settings", "access:settings", "settings", Role.CURATOR),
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
