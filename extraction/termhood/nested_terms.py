"""Terms that occur only as the head of longer ones: 絶縁膜 in ゲート絶縁膜 and 層間絶縁膜."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extraction.languages.registry import UNSPACED, language_module
from extraction.termhood.wording import Wording


def shared_heads(forms: Sequence[str], wordings: Sequence[Wording], language: str) -> dict[str, list[int]]:
    """Each head that takes two or more different modifiers, with the places of the terms that it heads.

    So *emitting diode* is none, however many kinds of *light emitting diode* there are. Nor is *acid sequence*, where
    *amino acid* and *nucleic acid* are terms.
    """
    module = language_module(language)
    heads: defaultdict[tuple[str, ...], list[tuple[str, str, int]]] = defaultdict(list)
    cutting: Counter[tuple[str, ...]] = Counter()
    two_words = {tuple(word.folded for word in wording.words) for wording in wordings if len(wording.words) == 2}
    for place, (form, wording) in enumerate(zip(forms, wordings, strict=True)):
        for phrase, written, modifier in _heads(form, wording, language):
            if len(phrase) > 1 and (phrase[-1], modifier) in two_words:
                cutting[phrase] += 1
            else:
                heads[phrase].append((written, modifier, place))
    found: dict[str, list[int]] = {}
    for phrase, uses in heads.items():
        if len({modifier for _, modifier, _ in uses}) > 1 and len(uses) > 3 * cutting[phrase]:
            written = min(Counter(use[0] for use in uses).items(), key=lambda item: (-item[1], item[0]))[0]
            if module.is_term(form := module.dictionary_form(written)):
                found.setdefault(form, []).extend(place for *_, place in uses)
    return found


def _heads(form: str, wording: Wording, language: str) -> Iterator[tuple[tuple[str, ...], str, str]]:
    words = wording.words
    for size in range(1, len(words)):
        head, outer, modifier = words[0], words[size - 1], words[size]
        written = form[min(head.start, outer.start) : max(head.end, outer.end)]
        # One character is most often an affix of the word beside it, as in 熱可塑性樹脂 and 無水物.
        if not written[0].isalpha() or (language in UNSPACED and min(len(outer.folded), len(modifier.folded)) < 2):
            continue
        if language == "de" and form[outer.start - 1] != " ":
            written = written[0].upper() + written[1:]
        yield tuple(word.folded for word in words[:size]), written, modifier.folded
