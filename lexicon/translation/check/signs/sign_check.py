"""Whether reference signs came through the translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from lexicon.messages import message
from lexicon.translation.check.analysed_pair import Segment
from lexicon.translation.check.findings import Finding, Kind
from lexicon.translation.check.scope.numbers import Number, Weight
from lexicon.translation.check.signs.labels import Sign, is_part, labelled_numbers, shown, span_with_name
from lexicon.translation.check.signs.names import SignNames
from lexicon.translation.check.terms.senses import Sense

# Of the places where one sign or one term stands. The bound keeps a contrived segment linear.
_MOST_COMPARED = 50


class SignCheck:
    """The signs of one segment."""

    def __init__(self, segment: Segment, senses: dict[str, Sense], names: SignNames) -> None:
        self._segment, self._senses, self._names = segment, senses, names
        self._ours, self._theirs = labelled_numbers(segment.ours), labelled_numbers(segment.theirs)
        self._signs = _by_label([one for one in self._ours if one.number.is_sign])
        # The target's numbers that a finding has named.
        self.explained: set[Number] = set()

    def findings(self) -> Iterator[Finding]:
        segment, theirs, our_labels = self._segment, _by_label(self._theirs), {one.label for one in self._ours}
        absent = []
        for label, places in self._signs.items():
            if label in theirs:
                yield from self._misplaced(places[0])
                self._names.note(segment, places, theirs[label])
            elif not self._is_written_otherwise(places[0], our_labels):
                absent.append(places)
        strangers = {
            label: found[0]
            for label, found in theirs.items()
            if label not in our_labels and self._may_be_sign(found[0])
        }
        # First by the same name or the same digits, then in order.
        by_value = {one.number.value: one for one in strangers.values()}
        partners = []
        for places in absent:
            likely = [*self._after_translation(places[0]), *filter(None, [by_value.get(places[0].number.value)])]
            partners.append(next((strangers.pop(one.label) for one in likely if one.label in strangers), None))
        rest = iter([one for one in strangers.values() if not segment.ours.has(one.number.value) or one.number.is_sign])
        for places, partner in zip(absent, partners, strict=True):
            if partner := partner or next(rest, None):
                self.explained.update(one.number for one in theirs[partner.label])
            yield self._lost(places, partner)
        yield from self._changed_once(theirs)

    def _changed_once(self, theirs: dict[str, list[Sign]]) -> Iterator[Finding]:
        """The translation has a sign less often than the source, and has another after the same name."""
        target, ours = self._segment.target, _by_label(self._ours)

        def head(sign: Sign) -> str:
            return " ".join(
                target.words[max(sign.last - (2 if target.language == "zh" else 1), sign.first) : sign.last]
            )

        surplus: dict[str, list[Sign]] = defaultdict(list)
        for label, places in theirs.items():
            if len(places) > len(ours.get(label, ())):
                heads = Counter(map(head, places))
                for one in places:
                    # Not where the sign has this name throughout.
                    is_odd = label not in ours or heads[head(one)] == 1 < len(heads)
                    if is_odd and one.has_name and one.number.is_sign and one.number not in self.explained:
                        surplus[head(one)].append(one)
        for label, places in self._signs.items():
            kept = theirs.get(label, []) if len(theirs.get(label, ())) < len(places) else []
            if surplus and (others := next(filter(None, (surplus.get(head(one)) for one in kept)), None)):
                self.explained.add(others[-1].number)
                yield self._lost(places, others.pop())

    def _may_be_sign(self, sign: Sign) -> bool:
        return sign.number.is_sign or (
            not sign.number.unit and sign.number.weight == Weight.FIRM and sign.number.value not in self._quantities
        )

    def _is_written_otherwise(self, sign: Sign, our_labels: set[str]) -> bool:
        """As 5 V for 5V, "12 a" for 12a, 1,5 for 1.5, a count in words, or "first embodiment" for 実施形態1."""
        number, target = sign.number, self._segment.theirs
        if not is_part(self._segment.ours, sign) and sign.label.isdecimal():
            return target.has(number.value)
        for other in self._their_numbers.get(number.value, ())[:_MOST_COMPARED]:
            start, end = other.span
            if not other.in_digits:
                if other.weight > Weight.HINT and sign.label.isdecimal():
                    return True
            elif number.unit and other.unit:
                return True
            elif not sign.label.isdecimal():
                around = target.text.cased[max(start - 2, 0) : end + 3]
                if sign.label.replace(",", ".") in around.replace(" ", "").replace("-", "").replace(",", "."):
                    return True
        return False

    def _misplaced(self, sign: Sign) -> Iterator[Finding]:
        """The sign is still there, but the term's translation now has another, as when two are swapped."""
        following = self._after_translation(sign)
        if not following or sign.label in self._labels_after(sign):
            return
        # Parts with like names may well share a translation, and the signs of a list share their name.
        own = self._labels_by_head[self._segment.source.words[sign.last - 1]], self._labels_by_head[""]
        if not any(one.label in labels for one in following for labels in own) and not self._is_explained(following[0]):
            yield self._lost([sign], following[0])

    def _is_explained(self, other: Sign) -> bool:
        """Unless the lexicon knows the part that has this sign in the source, this may be its translation."""
        owners = self._signs.get(other.label, [])[:_MOST_COMPARED]
        return not other.number.is_sign or any(
            not self._key_of(one) or other.label in self._labels_after(one) for one in owners
        )

    def _key_of(self, sign: Sign) -> str | None:
        return self._term_ending.get(sign.last) if sign.has_name else None

    def _after_translation(self, sign: Sign) -> list[Sign]:
        return self._following.get(self._key_of(sign), ([], set()))[0]

    def _labels_after(self, sign: Sign) -> set[str]:
        return self._following.get(self._key_of(sign), ([], set()))[1]

    @cached_property
    def _following(self) -> dict[str | None, tuple[list[Sign], set[str]]]:
        """For each source term, the first of the numbers that follow its translations, and the labels of them all."""
        named = {one.last: one for one in reversed(self._theirs) if one.has_name}
        following: dict[str | None, tuple[list[Sign], set[str]]] = {}
        for key in set(self._term_ending.values()):
            keys = {translation.key for translation in self._senses[key].translations}
            ends = {one.last for its in keys for one in self._segment.translations_by_key.get(its, ())}
            signs = [named[end] for end in sorted(ends) if end in named]
            following[key] = signs[:_MOST_COMPARED], {one.label for one in signs}
        return following

    @cached_property
    def _term_ending(self) -> dict[int, str]:
        return {one.last: one.key for one in self._segment.terms}

    @cached_property
    def _labels_by_head(self) -> dict[str, set[str]]:
        labels = defaultdict(set)
        for one in (one for places in self._signs.values() for one in places):
            labels[self._segment.source.words[one.last - 1] if one.has_name else ""].add(one.label)
        return labels

    @cached_property
    def _their_numbers(self) -> dict[object, list[Number]]:
        numbers: dict[object, list[Number]] = defaultdict(list)
        for number in self._segment.theirs.numbers:
            numbers[number.value].append(number)
        return numbers

    @cached_property
    def _quantities(self) -> set[object]:
        return {number.value for number in self._segment.ours.numbers if not number.is_sign}

    def _lost(self, places: list[Sign], other: Sign | None) -> Finding:
        segment, label = self._segment, places[0].label
        source, spans = shown(segment.source, places[0]), tuple(span_with_name(segment.source, one) for one in places)
        if other is None:
            said = message("the translation lacks %(wording)s", wording=label)
            return Finding(segment.pair, Kind.SIGN_LOST, source, (label,), "", said, spans)
        said = message("%(source)s has become %(target)s", source=label, target=other.label)
        there = (span_with_name(segment.target, other),)
        return Finding(segment.pair, Kind.SIGN_CHANGED, source, (label,), other.label, said, spans, there)


def _by_label(signs: list[Sign]) -> dict[str, list[Sign]]:
    found: dict[str, list[Sign]] = {}
    for sign in signs:
        found.setdefault(sign.label, []).append(sign)
    return found
