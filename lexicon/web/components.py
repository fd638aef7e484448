"""What views of every part use to show things alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BoundField
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from lexicon.messages import Text

_CHINESE_SCRIPTS = {
    **dict.fromkeys(["zh", "zh-cn", "zh-sg", "zh-hans"], "zh-Hans"),
    "zh-tw": "zh-Hant",
    "zh-hk": "zh-Hant-HK",
}


@dataclass(frozen=True)
class Chart:
    """Drawn by the `chart` tag. With `percent`, the values are shares from 0 to 1. `language` is the series'.

    `badges` gives each series, in order, the colour of a badge: validated, approved, rejected or proposed.
    """

    title: Text | StrOrPromise
    kind: Literal["bar", "line"]
    labels: Sequence[str]
    series: Mapping[str, Sequence[float | None]]
    stacked: bool = False
    horizontal: bool = False
    percent: bool = False
    language: str = ""
    badges: Sequence[str] = ()


def html_lang(code: str) -> str:
    """The `lang` attribute for a language. Browsers choose the glyphs of Han characters by it."""
    return _CHINESE_SCRIPTS.get(code.lower(), code)


def paginate(request: HttpRequest, items: QuerySet[Any, Any] | Sequence[Any], per_page: int = 50) -> Page[Any]:
    return Paginator(items, per_page).get_page(request.GET.get("page"))


class _Field(BoundField):
    def label_tag(
        self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None
    ) -> SafeString:
        """A label stands above its field, where a colon has nothing to point at."""
        return super().label_tag(contents, attrs, "", tag)


class FormRenderer(DjangoTemplates):
    bound_field_class = _Field
