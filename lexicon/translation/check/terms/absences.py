"""Whether it is a finding that a translation lacks a term."""

import re

from extraction.languages import identity_key
from extraction.tokens import FUNCTION, MODIFIER, NOUN
from lexicon.messages import message
from lexicon.translation.check.analysed_pair import Segment
from lexicon.translation.check.findings import Finding, Kind, alternatives
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.sentences import Sentence
from lexicon.translation.check.terms.senses import Sense, Vocabulary
from lexicon.translation.check.terms.term_finder import Occurrence
from lexicon.translation.check.terms.word_boundaries import whole_words

_ENGLISH_VERB = re.compile(r"(?:[^e]en|i[sz]e|ify)$").search
# How far, in words, a term's translation is looked for from where the term stands, and for how many of its places.
_REACH, _COMPOUND_REACH, _MOST_PLACES = 5, 7, 10


def absence(
    segment: Segment, sense: Sense, occurrences: list[Occurrence], in_words: list[Occurrence]
) -> Finding | None:
    """The target has none of the term's translations as a word of its own."""
    source, target = segment.source, segment.target
    occurrences = [one for one in occurrences if not _is_other_word(segment, one, sense)]
    if not occurrences or any(map(segment.loose.is_coordinated, sense.expected)):
        return None
    certain = any(is_certain(source, one, sense) for one in occurrences)
    places = [target.span(*whole_words(target, one)) for one in in_words[:1]]
    longer = {token: term for term in sense.expected for token in segment.loose.in_longer_words(term)}
    places = places or [target.span(token, token + 1) for token in sorted(longer)[:1]]
    found = target.text[slice(*places[0])] if places else ""
    if found and not (certain and target.language):
        return None
    # In Japanese and Chinese a longer word is often another thing, as 发电机 is beside 电机.
    if found and segment.theirs.text.wording.is_spaced and _explains(segment, occurrences, longer):
        return None
    kind = Kind.MISSING if certain and (not found or target.language == "zh") else Kind.POSSIBLE
    expected = alternatives(sense.expected)
    if found:
        said = message("%(wording)s is there only as part of %(longer)s", wording=expected, longer=found)
    elif certain:
        said = message("the translation lacks %(wording)s", wording=expected)
    else:
        said = message(
            "the translation lacks %(wording)s, but %(source)s is used here in a longer term or in another way",
            wording=expected,
            source=sense.source,
        )
    entry, spans = sense.translations[0].entry, tuple(source.span(one.first, one.last) for one in occurrences)
    return Finding(segment.pair, kind, sense.source, sense.expected, found, said, spans, tuple(places), entry)


def confusion(segment: Segment, sense: Sense, occurrences: list[Occurrence], vocabulary: Vocabulary) -> Finding | None:
    """An excused absence is suspect again where another entry's translation stands in the term's place."""
    source, target = segment.source, segment.target
    if not segment.theirs.text.wording.is_spaced:
        return None
    longer = [token for term in sense.expected for token in segment.loose.in_longer_words(term)]
    for one in occurrences[:_MOST_PLACES]:
        place = one.first * len(target.words) // len(source.words)
        is_participle = source.written(one.first, one.last).endswith("ed")
        if is_participle or any(abs(token - place) <= _COMPOUND_REACH for token in longer):
            continue
        for token in range(max(place - _REACH, 0), min(place + _REACH + 1, len(target.words))):
            if origin := _foreign_origin(segment, token, vocabulary):
                found, expected = target.written(token, token + 1), alternatives(sense.expected)
                said = message(
                    "the translation lacks %(wording)s, and %(found)s is a translation of %(origin)s",
                    wording=expected,
                    found=found,
                    origin=origin,
                )
                spans = (source.span(one.first, one.last),), (target.span(token, token + 1),)
                entry = sense.translations[0].entry
                return Finding(segment.pair, Kind.POSSIBLE, sense.source, sense.expected, found, said, *spans, entry)
    return None


def _foreign_origin(segment: Segment, token: int, vocabulary: Vocabulary) -> str | None:
    """The source term that a noun of the translation stands for, if the source has none that it does."""
    target = segment.target
    if not target.flags[token] & NOUN or target.starts[token] in segment.theirs.idioms:
        return None
    origins = vocabulary.origins.get(identity_key(target.written(token, token + 1), target.language), [])
    source = segment.source.text.lower()
    return origins[0] if origins and not any(origin.lower() in source for origin in origins) else None


def is_certain(source: Sentence, occurrence: Occurrence, sense: Sense) -> bool:
    """False where the term is part of a compound that the lexicon lacks, or may be a verb spelt like the term."""
    if not (source.starts_word(occurrence.first) and source.starts_word(occurrence.last)):
        return False
    return not (_may_be_homograph(source, occurrence, sense) or source.in_compound(occurrence.first, occurrence.last))


def _may_be_homograph(source: Sentence, occurrence: Occurrence, sense: Sense) -> bool:
    """In English, "spaced" is a form of the verb "space", and an entry seldom says that it means the noun."""
    if source.language != "en" or sense.is_verb or _ENGLISH_VERB(sense.source):
        return False
    is_participle = source.written(occurrence.first, occurrence.last).endswith("ed") and not sense.source.endswith("ed")
    return is_participle or not source.flags[occurrence.last - 1] & NOUN


def _is_other_word(segment: Segment, occurrence: Occurrence, sense: Sense) -> bool:
    """The term is inside a fixed phrase, or is a verb where the capital of a German translation shows a noun."""
    start, end = segment.source.span(occurrence.first, occurrence.last)
    if occurrence.last - occurrence.first == 1 and segment.ours.idioms.get(start, 0) >= end:
        return True
    is_noun = segment.target.language == "de" and not any(map(str.islower, sense.expected))
    return is_noun and _may_be_homograph(segment.source, occurrence, sense)


def _explains(segment: Segment, occurrences: list[Occurrence], longer: dict[int, str]) -> bool:
    """Whether these longer words translate the term: as forms of it, or as compounds with the words around it."""
    if any(segment.loose.is_form_of(token, term) for token, term in longer.items()):
        return True
    qualified = [_is_qualified(segment.ours, one) for one in occurrences]
    return all(qualified) or (any(qualified) and len(longer) >= len(occurrences))


def _is_qualified(reading: Reading, occurrence: Occurrence) -> bool:
    """A word next to it may have gone into a compound with it: binding pair, Bindungspaar; pair of rollers."""
    sentence, links = reading.sentence, reading.text.wording.links

    def is_link(token: int) -> bool:
        return 0 <= token < len(sentence.words) and bool(
            links.match(sentence.text[sentence.starts[token] : sentence.starts[token] + 5].lower())
        )

    before = occurrence.first - 1
    is_described = before >= 0 and sentence.flags[before] & (NOUN | MODIFIER) and not sentence.flags[before] & FUNCTION
    is_listed = is_link(before) and before > 0 and sentence.flags[before - 1] & NOUN
    # Not "the apparatus of claim 1".
    is_cited = reading.text.wording.numbered.match("".join(sentence.words[occurrence.last + 1 : occurrence.last + 2]))
    is_describing = occurrence.last < len(sentence.flags) and sentence.flags[occurrence.last] & NOUN
    return bool(is_described or is_describing or is_listed or (is_link(occurrence.last) and not is_cited))
