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


@register.inclusion_tag("questions/ask_button.html")
def ask_button(languages: dict[str, str], term: str, entry: int | None, *sentences: str) -> dict[str, Any]:
    """`languages` has `source` and `target`. The page needs `ask_form`, outside its own form."""
    about = {"source_language": languages["source"], "target_language": languages["target"], "entry": entry or ""}
    about |= {"source": term, "quotation": "\n".join(sentences)[:LONGEST_POST]}
    return {"about": urlencode(about, errors="replace"), "is_comment": bool(entry)}


@register.inclusion_tag("questions/ask_form.html", takes_context=True)
def ask_form(context: template.Context) -> dict[str, Any]:
    return {"lexicon": context["lexicon"], "csrf_token": context.get("csrf_token")}


@register.inclusion_tag("questions/entry_questions.html")
def entry_questions(concept: Concept, entry: Entry) -> dict[str, Any]:
    about = Question.objects.filter(concept=concept).exclude(state=Question.State.WITHDRAWN)
    questions = list(about.order_by("-pk").prefetch_related("posts")[:_MOST_LISTED])
    return {"lexicon": concept.lexicon, "entry": entry, "questions": [(one, one.posts.all()[0]) for one in questions]}
