"""Sentence pairs that hold a word, from the corpora of a lexicon."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from extraction.languages import search_key
from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.corpora.concordance.index import likely_pairs
from lexicon.corpora.models import Corpus, SentencePair

_HITS_PER_PAGE = 50
# What the index cannot narrow, such as a two-letter Latin word, is read in stretches, so that no page hangs.
_PAIRS_READ_PER_PAGE = 20_000
# A voicing mark, a long vowel or an accent goes with the letter before it.
_LETTER = re.compile(r".[ーｰ\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)
_FIRST_UNSPACED = "\u2e80"
_letter_key = lru_cache(maxsize=20_000)(search_key)

Position = tuple[int, int]  # A corpus's id and a pair's.
POSITION = r"([0-9]{1,18})-([0-9]{1,18})"


@dataclass(frozen=True)
class Hit:
    pair: SentencePair
    source_spans: list[tuple[int, int]]
    target_spans: list[tuple[int, int]]


@dataclass
class Concordance:
    hits: list[Hit] = field(default_factory=list)
    # Where to go on from, if there may be more.
    position: Position | None = None

    @property
    def onward(self) -> str:
        return "-".join(map(str, self.position or ()))


def position_from(text: str) -> Position:
    """The inverse of `Concordance.onward`. Anything else is the start."""
    place = re.fullmatch(POSITION, text)
    return (int(place[1]), int(place[2])) if place else (0, 0)


class _Query:
    """Blind to width, case, accents, kana and the forms of Han characters, as the lexicon's search is."""

    def __init__(self, text: str) -> None:
        self.key = search_key(text)
        self._is_spaced = all(letter < _FIRST_UNSPACED for letter in self.key)
        self._gaps = len(re.findall(r"\w[\s-]+(?=\w)", text))

    def spans(self, text: str) -> list[tuple[int, int]]:
        if not self.key or self.key not in search_key(text):
            return []
        letters = list(_LETTER.finditer(text))
        keys = [_letter_key(letter[0]) for letter in letters]
        owners = [letter for letter, key in zip(letters, keys, strict=True) for _character in key]
        found = re.finditer(re.escape(self.key), "".join(keys))
        spans = [(owners[match.start()].start(), owners[match.end() - 1].end()) for match in found]
        # Keys have no spaces, but "ring" is not in "other ingredients".
        return [span for span in spans if not self._is_spaced or len(text[slice(*span)].split()) <= self._gaps + 1]


def find(corpora: Sequence[Corpus], text: str, *, translation: str = "", after: Position = (0, 0)) -> Concordance:
    """A page of the counted pairs with `text` on either side, and with `translation` on the other if it is given."""
    query, other = _Query(text), _Query(translation)
    ids: list[tuple[int, list[tuple[int, int]], list[tuple[int, int]]]] = []
    result = Concordance()
    position = after
    for read, (corpus_id, pk, source, target) in enumerate(_likely(corpora, [query.key, other.key], after)):
        left, right = query.spans(source), query.spans(target)
        if other.key and (left or right):
            beside_left, beside_right = other.spans(target) if left else [], other.spans(source) if right else []
            left, right = (left + beside_right, right + beside_left) if beside_left or beside_right else ([], [])
        if read == _PAIRS_READ_PER_PAGE or ((left or right) and len(ids) == _HITS_PER_PAGE):
            result.position = position
            break
        if left or right:
            ids.append((pk, left, right))
        position = corpus_id, pk
    pairs = SentencePair.objects.select_related("corpus", "document").in_bulk([hit[0] for hit in ids])
    result.hits = [Hit(pairs[pk], left, right) for pk, left, right in ids if pk in pairs]
    return result


def _likely(corpora: Sequence[Corpus], keys: list[str], after: Position) -> Iterator[tuple[int, int, str, str]]:
    for corpus in sorted(corpora, key=lambda corpus: corpus.pk):
        if keys[0] and corpus.pk >= after[0]:
            for row in likely_pairs(corpus, keys, after[1] if corpus.pk == after[0] else 0):
                yield corpus.pk, *row


class ConcordanceForm(forms.Form):
    q = forms.CharField(label=_("Word or phrase"), max_length=200, required=False)
    translation = forms.CharField(label=_("Translated as"), max_length=200, required=False)
    corpus = forms.ModelChoiceField(Corpus.objects.none(), label=_("Corpus"), required=False, empty_label=_("All"))

    def __init__(self, lexicon: Lexicon, *args: Any) -> None:
        super().__init__(*args)
        self.fields["corpus"].queryset = lexicon.corpora.order_by("name")  # type: ignore[attr-defined]
        self.fields["q"].widget.attrs["autofocus"] = True


@requires(Role.VIEWER)
def concordance(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = ConcordanceForm(lexicon, request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and (wanted := form.cleaned_data)["q"]:
        corpora = [wanted["corpus"]] if wanted["corpus"] else list(lexicon.corpora.all())
        after = position_from(request.GET.get("after", ""))
        found = find(corpora, wanted["q"], translation=wanted["translation"], after=after)
        context |= {"searched": True, "hits": found.hits, "onward": found.onward, "is_later": any(after)}
    return render(request, "corpora/concordance.html", context)
