"""Whether each part that has a reference sign has one name throughout a translation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from extraction.languages import base_language, identity_key
from extraction.languages.folding import KATAKANA
from extraction.languages.registry import UNSPACED
from extraction.tokens import FUNCTION, MODIFIER
from lexicon.formats.records import SegmentPair
from lexicon.messages import message
from lexicon.translation.check.analysed_pair import Segment
from lexicon.translation.check.findings import Finding, Kind, Span, other_row
from lexicon.translation.check.sentences import Sentence, stem
from lexicon.translation.check.signs.labels import Sign, is_part, name_of, shown, span_with_name

# No real part has so many names, and the bound keeps a contrived file from taking hours.
_NAMINGS_COMPARED = 50
_KATAKANA = re.compile(f"[{KATAKANA}]")


@dataclass(frozen=True, slots=True)
class _Naming:
    pair: SegmentPair
    source: str
    source_name: str
    source_span: Span
    name: str
    target_span: Span
    # What is compared: characters in Japanese and Chinese, and elsewhere the lemmas of content words.
    parts: tuple[str, ...]


class SignNames:
    def __init__(self, source: str, target: str) -> None:
        self._source, self._target_language = source, base_language(target)
        self._namings: dict[tuple[str, str, str], list[_Naming]] = defaultdict(list)

    def note(self, segment: Segment, ours: list[Sign], theirs: list[Sign]) -> None:
        """The places of one sign on both sides."""
        source, target = segment.source, segment.target
        named = [one for one in ours if one.has_name]
        names = {identity_key(name_of(source, one), self._source) for one in named}
        # Where the source has two names for a sign, there is no telling which translation is whose.
        if len(names) != 1 or not target.language or not is_part(segment.ours, sign := named[0]):
            return
        source_name = name_of(source, sign)
        for one in theirs:
            if one.number.is_sign and one.has_name and is_part(segment.theirs, one):
                one = _without_verb(target, one, source_name) if target.language == "zh" else one
                here = shown(source, sign), source_name, span_with_name(source, sign)
                there = name_of(target, one), span_with_name(target, one), _parts(target, one)
                self._namings[segment.pair.place, min(names), sign.label].append(_Naming(segment.pair, *here, *there))

    def inconsistencies(self) -> Iterator[Finding]:
        """Once all is checked: where a document calls a part by another name than it mostly does."""
        for (_, _, label), namings in self._namings.items():
            groups: list[list[_Naming]] = []
            for naming in namings:
                group = next((g for g in groups[:_NAMINGS_COMPARED] if self._is_one_name(naming, g[0])), None)
                if group is None:
                    groups.append(group := [])
                group.append(naming)
            usual = max(groups, key=len)
            rows = list(dict.fromkeys(one.pair.row for one in usual))
            for naming in {one.pair.row: one for group in groups if group is not usual for one in group}.values():
                if not any(self._is_one_name(naming, one) for one in usual[:_NAMINGS_COMPARED]):
                    name = min((one.name for one in usual[:_NAMINGS_COMPARED]), key=len)
                    if (row := other_row(naming.pair, rows)) is None:
                        said = message(
                            "%(sign)s is %(name)s here, but %(usual)s elsewhere in this row",
                            sign=label,
                            name=naming.name,
                            usual=name,
                        )
                    else:
                        said = message(
                            "%(sign)s is %(name)s here, but %(usual)s in row %(row)s",
                            sign=label,
                            name=naming.name,
                            usual=name,
                            row=row,
                        )
                    spans = (naming.source_span,), (naming.target_span,)
                    yield Finding(
                        naming.pair, Kind.SIGN_INCONSISTENT, naming.source, (name,), naming.name, said, *spans
                    )

    def _is_one_name(self, first: _Naming, second: _Naming) -> bool:
        """Where a name begins is uncertain, so only as much of its end counts as the source's name explains."""
        shorter, longer = sorted((first.parts, second.parts), key=len)
        if self._target_language in UNSPACED:
            length = min(len(shorter), _least_characters(first.source_name))
            return shorter[len(shorter) - length :] == longer[len(longer) - length :]
        if self._target_language in ("fr", "es"):
            return not set(shorter).isdisjoint(longer[:1]) or shorter[:1] == longer[-1:] or set(shorter) <= set(longer)
        ends = sorted(("".join(first.parts).replace("-", ""), "".join(second.parts).replace("-", "")), key=len)
        length = max(len(first.source_name.split()), 1)
        return ends[1].endswith(ends[0]) or shorter[-length:] == longer[-length:]


def _without_verb(sentence: Sentence, sign: Sign, source: str) -> Sign:
    """A verb before a Chinese name looks like part of it, as in 设置轴承12, so take the fewest words that will do."""
    starts = filter(sentence.starts_word, range(sign.first, sign.last - _least_characters(source) + 1))
    return replace(sign, first=max(starts, default=sign.first))


def _parts(sentence: Sentence, sign: Sign) -> tuple[str, ...]:
    language, tokens = sentence.language, range(sign.first, sign.last)
    if language in UNSPACED:
        return tuple(identity_key(name_of(sentence, sign), language))
    if language == "de":
        return tuple(stem(sentence.written(n, n + 1)) for n in tokens if not sentence.flags[n] & MODIFIER)
    return tuple(identity_key(sentence.words[n], language) for n in tokens if not sentence.flags[n] & FUNCTION)


@lru_cache(maxsize=1 << 12)
def _least_characters(name: str) -> int:
    """A low guess at the length of a name in Chinese or Japanese."""
    if any(character.isalpha() and character > "\u3000" for character in name):
        katakana = len(_KATAKANA.findall(name))
        return max(sum(character >= "\u3400" for character in name) + katakana // 3, 2)
    return max(2 * len(name.split()) - 1, 2)
