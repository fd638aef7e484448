"""The ways in from other parts' pages: `{% load questions %}`."""

from typing import Any
from urllib.parse import urlencode

from django import template

from lexicon.questions.models import Question
from lexicon.questions.posts import LONGEST_POST
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.models import Concept

register = template.Library()

_MOST_LISTED = 10


@register.inclusion_tag("questions/ask_button.html", takes_context=True)
def ask_button(
    context: template.Context, languages: dict[str, str], term: str, sentence: str, entry: Any = None, target: str = ""
) -> dict[str, Any]:
    """`languages` has `source` and `target`, and `entry` a lexicon's slug and an id. Its page needs `ask_form`."""
    # An entry of a fallback lexicon is not this one's reviewers' to change.
    subject = entry[1] if entry and entry[0] == context["lexicon"].slug else ""
    about = {"source_language": languages["source"], "target_language": languages["target"], "entry": subject}
    about |= {"source": term, "target": target, "quotation": sentence[:LONGEST_POST]}
    return {"about": urlencode(about, errors="replace"), "is_comment": bool(subject)}


@register.inclusion_tag("questions/ask_form.html", takes_context=True)
def ask_form(context: template.Context) -> dict[str, Any]:
    return {"lexicon": context["lexicon"], "csrf_token": context.get("csrf_token")}


@register.inclusion_tag("questions/entry_questions.html")
def entry_questions(concept: Concept, entry: Entry) -> dict[str, Any]:
    about = Question.objects.filter(concept=concept).exclude(state=Question.State.WITHDRAWN)
    questions = list(about.order_by("-pk").prefetch_related("posts")[:_MOST_LISTED])
    return {"lexicon": concept.lexicon, "entry": entry, "questions": [(one, one.posts.all()[0]) for one in questions]}
