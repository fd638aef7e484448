"""Tags and filters for every page: `{% load ui %}`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from json import dumps
from typing import Any

from django import template
from django.contrib.auth.models import User
from django.core.paginator import Page
from django.template.loader_tags import BLOCK_CONTEXT_KEY
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, get_language_info, gettext

from lexicon.messages import Text, listed
from lexicon.web.components import Chart, html_lang

register = template.Library()

_NOTHING = "–"


@register.filter
def lang(code: str | None) -> str:
    return html_lang(code or "")


@register.simple_tag
def page_language() -> str:
    return html_lang(get_language())


@register.filter
def language_name(code: str) -> str:
    tag = html_lang(code).lower()
    if tag == "zh-hans":
        return gettext("Chinese")
    try:
        language = get_language_info(tag)
    except KeyError:
        return code
    name = gettext(language["name"])
    return name if language["code"] == tag else f"{name} ({code})"


@register.simple_tag
def term(text: str, code: str) -> SafeString:
    return format_html('<span class="term" lang="{}">{}</span>', lang(code), text)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<i class="icon" data-icon="{}" aria-hidden="true"></i>', name)


@register.filter
def mark_spans(text: str, spans: Iterable[tuple[int, int]]) -> SafeString:
    pieces, done = [], 0
    for start, end in sorted(spans or (), key=lambda span: (span[0], -span[1])):
        if end > (start := max(start, done)):
            pieces.append((text[done:start], text[start:end]))
            done = end
    return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", pieces), text[done:])


@register.filter
def excerpt(text: str, spans: Sequence[tuple[int, int]]) -> SafeString:
    """About a line of the text, around its first span."""
    start, end = spans[0]
    reach = 14 if any(unicodedata.east_asian_width(letter) == "W" for letter in text) else 30
    first, last = max(0, start - reach), end + reach
    marked = mark_spans(text[first:last], [(start - first, end - first)])
    return format_html("{}{}{}", "…" * (first > 0), marked, "…" * (last < len(text)))


@register.filter
def highlight(text: str, terms: str | Iterable[str] | None) -> SafeString:
    """Mark a term, or several, whatever their width, case and spaces."""
    wanted = {_fold(one)[0] for one in ([terms] if isinstance(terms, str) else terms or ())} - {""}
    if not wanted:
        return mark_spans(text, ())
    folded, spans = _fold(text)
    pattern = "|".join(map(re.escape, sorted(wanted, key=len, reverse=True)))
    return mark_spans(text, [(spans[m.start()][0], spans[m.end() - 1][1]) for m in re.finditer(pattern, folded)])


def _fold(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The text to compare, and for each of its characters the span of the original that it came from."""
    folded, spans = [], []
    # A voicing mark or an accent goes with the letter before it: ｹﾞ is one ゲ.
    for letter in re.finditer(r"\S[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", text):
        plain = unicodedata.normalize("NFKC", letter[0]).casefold()
        folded.append(plain)
        spans += [letter.span()] * len(plain)
    return "".join(folded), spans


@register.filter
def percent(share: float | None, digits: int = 0) -> str:
    return f"{share:.{digits}%}" if isinstance(share, int | float) else _NOTHING


@register.filter
def number(value: float | None) -> str:
    return f"{value:,}" if isinstance(value, int | float) else _NOTHING


@register.filter
def moment(time: datetime | None) -> str:
    if not time:
        return _NOTHING
    local = timezone.localtime(time)
    return format_html(
        '<time datetime="{}" title="{}">{}</time>',
        local.isoformat(),
        f"{local:%Y-%m-%d %H:%M:%S %Z}",
        date_format(local, "SHORT_DATETIME_FORMAT"),
    )


@register.filter
def actor(user: User | None) -> str:
    return (user.get_full_name() or user.get_username()) if user else gettext("Local curator")


@register.filter
def person(name: str) -> str:
    """A name that was stored with a change or a job. Where nobody was signed in, it is not a name."""
    return gettext("Local curator") if name == "Local curator" else name


@register.filter(name="listed")
def listed_filter(parts: Iterable[Text]) -> str:
    return str(listed(parts))


@register.inclusion_tag("partials/pagination.html", takes_context=True)
def pagination(context: template.RequestContext, page: Page[Any]) -> dict[str, Any]:
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
    return {"page": page, "numbers": numbers, "query": context.request.GET}


@register.inclusion_tag("partials/chart.html")
def chart(chart: Chart) -> dict[str, Any]:
    data = vars(chart) | {"series": list(chart.series.items())}  # JavaScript would reorder numeric keys.
    rows = [(label, [values[at] for values in chart.series.values()]) for at, label in enumerate(chart.labels)]
    return {"chart": chart, "names": list(chart.series), "rows": rows, "data": dumps(data, default=str)}


@register.simple_tag(takes_context=True)
def repeat_block(context: template.Context, name: str) -> SafeString:
    """A template may define a block only once, but a page's title is also its heading."""
    rendered: SafeString = context.render_context[BLOCK_CONTEXT_KEY].get_block(name).render(context)
    return rendered
