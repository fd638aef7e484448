"""How a job's text uses each term: how often, in the claims or not, with which signs, and in which sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from extraction.languages import MINED_LANGUAGES, base_language, find_terms, identity_key, sign_lists, tokenise
from extraction.languages.registry import UNSPACED
from extraction.tokens import SIGN
from lexicon.batching import batches
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.sentences import Sentence, analyse, sentences_of
from lexicon.translation.check.signs.labels import is_part, labelled_numbers
from lexicon.translation.check.terms.term_finder import Finder
from lexicon.translation.glossary.job_text import Paragraph, by_sentence
from lexicon.translation.glossary.recognition import recognise

_CHUNK = 5_000
_SIGNS_SHOWN = 4
# A sign that is this many times rarer than the term's commonest is more likely a slip.
_RARITY = 10
# In characters of Japanese or Chinese. The other languages take three times as many.
_SHORTEST_EXAMPLE, _LONGEST_EXAMPLE = 15, 120


@dataclass
class Use:
    count: int = 0
    in_claims: bool = False
    signs: Counter[str] = field(default_factory=Counter)
    spellings: Counter[str] = field(default_factory=Counter)
    sentence: str = ""
    # Where the term is in that sentence, and how well the sentence shows it.
    span: tuple[int, int] = (0, 0)
    merit: tuple[bool, ...] = ()

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [self.span]

    @property
    def usual_signs(self) -> list[str]:
        common = self.signs.most_common(_SIGNS_SHOWN)
        usual = (sign for sign, count in common if count * _RARITY > common[0][1])
        return sorted(usual, key=lambda sign: (len(sign), sign))

    def add(self, sentence: Sentence, first: int, last: int, in_claims: bool, signs: list[str]) -> None:
        self.count += 1
        self.in_claims |= in_claims
        stands_alone = not sentence.in_compound(first, last)
        self.signs.update(signs if stands_alone else ())
        scale = 1 if sentence.language in UNSPACED else 3
        length, longest = len(sentence.text), _LONGEST_EXAMPLE * scale
        merit = length >= _SHORTEST_EXAMPLE * scale, stands_alone, bool(signs), length <= longest
        if merit > self.merit:
            start, end = sentence.span(first, last)
            left = max(min(start - longest // 2, length - longest), 0)
            right = max(left + longest, end)
            opening = "…" * (left > 0)
            self.sentence = f"{opening}{sentence.text[left:right]}{'…' * (right < length)}"
            self.merit, self.span = merit, (start - left + len(opening), end - left + len(opening))


def merged(uses: Sequence[Use]) -> Use:
    """The uses of the synonyms of one entry."""
    best = max(uses, key=lambda use: use.merit)
    count, signs = sum(use.count for use in uses), sum((use.signs for use in uses), Counter[str]())
    return Use(count, any(use.in_claims for use in uses), signs, best.spellings, best.sentence, best.span, best.merit)


def find_uses(
    paragraphs: Sequence[Paragraph], terms: dict[str, str], language: str
) -> tuple[dict[str, Use], dict[str, Use]]:
    """By identity key: the uses of the lexicon's `terms`, and those of all the terms that the text itself shows."""
    finder, base = Finder(terms, language), base_language(language)
    known: dict[str, Use] = defaultdict(Use)
    found: dict[str, Use] = defaultdict(Use)
    for batch in batches(by_sentence(paragraphs, language), _CHUNK):
        texts = [one.text for one in batch]
        tokens = tokenise(texts, language) if base in MINED_LANGUAGES else None
        sentences = sentences_of(texts, tokens, base) if tokens else analyse(texts, language)
        signs = [_signs_after(sentence, base) for sentence in sentences]
        for sentence, (_, in_claims), its_signs in zip(sentences, batch, signs, strict=True):
            for first, last, key in recognise(finder, sentence):
                known[key].add(sentence, first, last, in_claims, its_signs.get(last, []))
        if tokens:
            spans = find_terms(texts, tokens, language, [text for text, key in terms.items() if key in known])
            owners = tokens.offsets.searchsorted(spans.firsts, "right") - 1
            columns = (
                owners,
                spans.firsts - tokens.offsets[owners],
                spans.lasts - tokens.offsets[owners],
                spans.form_ids,
            )
            for owner, first, last, form in zip(*(column.tolist() for column in columns), strict=True):
                use = found[spans.keys[form]]
                use.add(sentences[owner], first, last, batch[owner].in_claims, signs[owner].get(last, []))
                use.spellings[spans.forms[form]] += 1
    for sign, term in sign_lists("\n".join(one.text for one in paragraphs), language):
        for uses in known, found:
            if (key := identity_key(term, language)) in uses:
                uses[key].signs[sign] += 1
    return dict(known), dict(found)


def _signs_after(sentence: Sentence, language: str) -> dict[int, list[str]]:
    """The signs of each name, by the token at which the name ends."""
    signs: dict[int, list[str]] = {}
    if any(flags & SIGN for flags in sentence.flags):
        reading = Reading(sentence, language)
        reading.part_lists(reading)
        listed: list[str] = []
        end = 0
        for sign in labelled_numbers(reading):
            if sign.has_name or sign.span[0] - end > 2 or not sign.number.is_sign:
                listed = signs.setdefault(sign.last, []) if sign.has_name and is_part(reading, sign) else []
            if sign.number.is_sign:
                listed.append(sign.label)
            end = sign.span[1]
    return signs
