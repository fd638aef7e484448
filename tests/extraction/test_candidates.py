"""The kernels that propose and weigh candidates, each against a plain version, on the invented sample."""

from collections import Counter, defaultdict
from functools import cached_property

import numpy as np
import pytest

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import build_filter, extend, hash_strings, may_hold
from extraction.blocks import Excerpt
from extraction.candidates.evidence import sums as evidence
from extraction.candidates.evidence.association import LinkCounts, associate, partners_in
from extraction.candidates.evidence.measures import MEASURES
from extraction.candidates.occurrences import TermFinder
from extraction.candidates.pool import containers_among, has_stray_mark
from extraction.candidates.proposals import paper, wide
from extraction.candidates.ranking import attest
from extraction.candidates.terms import TermCounts, Terms
from extraction.chunks import CAN_END, CAN_START, DOUBTFUL, IN_TERM, TERM_END, TERM_START, Segment, analyse, link
from extraction.methods import WIDE, Knowledge, choose_shortlist, count_targets, gather, propose
from extraction.phrases import count_phrases, phrase_hash, phrase_table
from extraction.tokens import FUNCTION, NOUN, NUMBER, PUNCTUATION, SIGN, VERB, WORD_START
from extraction.word_alignment.aligner import align
from extraction.word_alignment.links import symmetrise
from extraction.word_alignment.model import AlignerCounts
from tests.mining.mining import SAMPLE_PAIRS

PAIRS = [
    *SAMPLE_PAIRS[:60],
    ("超伝導磁石20を冷却する。", "冷却超导磁体20。"),
    ("小型超伝導磁石制御装置30が動く。", "小型超导磁体控制装置30工作。"),
]


class Mined:
    def __init__(self):
        self.bitext = bitext = analyse([Segment(n, *pair) for n, pair in enumerate(PAIRS)], "ja", "zh")
        self.links = align(
            bitext.source, bitext.target, alike=bitext.alike, others=AlignerCounts.total([]), sweeps=30, seed=0
        )
        self.excerpt, self.text = Excerpt(bitext, self.links), link(bitext, self.links)
        words = AlignerCounts.of(bitext.source, bitext.target, self.links)
        counts, self.phrases = LinkCounts.of(words), count_phrases(bitext, self.text)
        self.knowledge = Knowledge(lambda: [counts], lambda: [self.phrases], lambda: ([self.excerpt], 1))
        self.associations = associate([counts], bitext.source.hashes)
        self.terms = Terms.among(TermCounts.of(bitext)).sought()
        self.rows = TermFinder(self.terms.hashes, self.terms.phrases).occurrences(bitext).tolist()
        self.symmetric = symmetrise(self.links, bitext.source.offsets, bitext.target.offsets)
        partners, self.partners = partners_in(bitext, self.associations), defaultdict(list)
        for word in range(len(bitext.source.hashes)):
            for entry in range(partners.offsets[word], partners.offsets[word + 1]):
                self.partners[word, partners.targets[entry]].append([column[entry] for column in partners[2:6]])
        self.usual = Counter()
        for (word, _), entries in self.partners.items():
            self.usual[word] = max(self.usual[word], *(entry[3] for entry in entries))
        self.occurrences = [Occurrence(self, *row) for row in self.rows]


class Occurrence:
    """Tokens are numbered within their sentence."""

    def __init__(self, mined, term, pair, first, last):
        text, self.mined, self.term, self.pair = mined.text, mined, term, pair
        sources, targets = slice(*text.source_offsets[pair : pair + 2]), slice(*text.target_offsets[pair : pair + 2])
        self.inside = range(first - sources.start, last - sources.start)
        self.source_ids, self.source_words, self.source_flags, self.source_links = (
            c[sources] for c in text[:3] + text[4:5]
        )
        self.ids, self.words, self.flags, self.links = (column[targets] for column in text[5:8] + text[9:10])
        self.places = range(len(self.ids))
        self.spans = [
            (start, end) for start in self.places for end in range(start + 1, min(len(self.ids), start + 15) + 1)
        ]

    def phrase(self, start, end):
        return phrase_hash(self.words, start, end)

    def _entries(self, tokens, place):
        return [entry for token in tokens for entry in self.mined.partners[self.source_ids[token], self.ids[place]]]

    @cached_property
    def profile(self):
        own_words = set(self.source_ids[self.inside])
        others = [token for token, word in enumerate(self.source_ids) if word not in own_words]
        away = [token for token in range(len(self.source_ids)) if token not in self.inside]
        rows = defaultdict(list)
        for place in self.places:
            entries = [[0, 0, 0, 0], *self._entries(self.inside, place)]
            strength, _, rarity, _ = max(entries, key=lambda entry: entry[0])
            rival = max([0, *(entry[0] for entry in self._entries(others, place))])
            rows["own"].append(strength)
            rows["rarity"].append(rarity)
            rows["share"].append(max(entry[1] for entry in entries))
            rows["belongs"].append(strength / (strength + rival + 0.02))
            rows["parts"].append([max([0, *(e[0] for e in self._entries([part], place))]) for part in self.inside])
            rows["established"].append(
                [
                    max([0, *(e[0] * max(0, 1 - 2 * e[2] ** 2) for e in self._entries([part], place))])
                    for part in self.inside
                ]
            )
            for name, tokens in ("linked", self.inside), ("away", away):
                rows[name].append(
                    (any(self.source_links[t] == place for t in tokens) + (self.links[place] in tokens)) / 2
                )
        return {name: np.array(values, float) for name, values in rows.items()}

    @cached_property
    def gains(self):
        return 0.6 * self.profile["belongs"] + 0.4 * self.profile["linked"] - 0.5

    def signs_agree(self, end):
        def sign(flags, words, token):
            token += token + 1 < len(flags) and bool(flags[token] & PUNCTUATION)
            return words[token] if token < len(flags) and flags[token] & SIGN else None

        ours, theirs = sign(self.source_flags, self.source_words, self.inside.stop), sign(self.flags, self.words, end)
        return 0 if ours is None or theirs is None else 1 if ours == theirs else -1

    def fit(self, start, end):
        opening, closing, following = self.flags[start], self.flags[end - 1], [*self.flags, WORD_START][end]
        return (
            self.gains[start:end].sum()
            + 1.5 * np.sqrt(self.profile["parts"][start:end].max(axis=0)).mean()
            + 0.4 * (bool(opening & WORD_START) + bool(following & WORD_START))
            + 0.2 * (bool(opening & TERM_START) + bool(closing & TERM_END))
            - 0.7 * (bool(opening & FUNCTION) + bool(closing & (FUNCTION | PUNCTUATION)))
            + 1.5 * self.signs_agree(end)
        )

    def competes(self, start, end):
        gains = self.gains[start:end]
        edges = (self.flags[start], CAN_START), (self.flags[end - 1], CAN_END)
        clean = all(flags & allowed or not flags & (FUNCTION | SIGN | PUNCTUATION) for flags, allowed in edges)
        return clean and gains.cumsum().min() >= -1.8 and gains.max() >= -0.45

    def measures(self, start, end):
        profile, span, first, last = self.profile, slice(start, end), self.inside.start, self.inside.stop
        own, belongs, linked, away = np.sqrt(profile["own"]), profile["belongs"], profile["linked"], profile["away"]
        covered, anywhere = np.sqrt(profile["parts"][span].max(axis=0)), np.sqrt(profile["parts"].max(axis=0))
        rows = slice(*self.mined.symmetric.offsets[self.pair : self.pair + 2])
        links = zip(self.mined.symmetric.sources[rows], self.mined.symmetric.targets[rows], strict=True)
        ends = {(i in self.inside, start <= j < end) for i, j in links} - {(False, False)}
        opening, closing, stops = self.flags[start], self.flags[end - 1], FUNCTION | PUNCTUATION
        before, after = [PUNCTUATION, *self.flags][start], [*self.flags, PUNCTUATION | WORD_START][end]

        def beside(values):
            return [0, *values][start], [*values, 0][end]

        return [
            *(covered.min(), covered.mean(), (anywhere - covered).max()),
            *(own[span].min(), profile["own"][span].mean() ** 0.5, profile["share"][span].min() ** 0.5),
            *(
                belongs[span].min(),
                belongs[span].mean(),
                belongs[start],
                belongs[end - 1],
                *beside(belongs),
                *beside(own),
            ),
            *(linked[span].mean(), away[span].mean(), linked[span].sum() / max(0.5, linked.sum()), *beside(away)),
            ends == {(True, True)},
            *map(bool, (opening & WORD_START, after & WORD_START, opening & TERM_START, closing & TERM_END)),
            *map(bool, (opening & IN_TERM and not opening & TERM_START, closing & IN_TERM and not closing & TERM_END)),
            *map(bool, ((opening | closing) & stops, any(self.flags[start + 1 : end - 1] & stops))),
            *map(bool, (closing & NOUN, opening & VERB, before & stops, after & (stops | NUMBER))),
            [None, *self.source_words][first] == beside(self.words)[0],
            self.signs_agree(end) or [*self.source_words, None][last] == beside(self.words)[1],
            *(not self.source_flags[first] & TERM_START, not self.source_flags[last - 1] & TERM_END),
            profile["rarity"][span].mean(),
            *self._from_the_term(start, end),
            *self._place(start, end),
            *self._phrases(start, end),
            profile["rarity"][span].max(),
            *self._weakest_words(start, end),
            *self._lengths(start, end),
        ]

    def _tie(self, token, start, end):
        return ((start <= self.source_links[token] < end) + 0 + (token in self.links[start:end])) / 2

    def _from_the_term(self, start, end):
        yield np.mean([self._tie(token, start, end) for token in self.inside])
        yield np.mean([self.source_links[token] not in (-1, *range(start, end)) for token in self.inside])
        for token in self.inside.start - 1, self.inside.stop:
            is_content = not [*self.source_flags, PUNCTUATION][token] & (FUNCTION | PUNCTUATION | SIGN)
            yield self._tie(token, start, end) if is_content else 0

    def _place(self, start, end):
        first, last, length = self.inside.start, self.inside.stop, len(self.ids)
        near = []
        for token in (*range(first - 3, first), *range(last, last + 3)):
            if token not in range(len(self.source_ids)):
                near.append(start < 3 if token < 0 else length - end < 3)
            elif (link := self.source_links[token]) >= 0 and self.links[link] == token:
                near.append(link in (*range(start - 4, start), *range(end, end + 4)))
        displacement = abs((first + last) / len(self.source_ids) - (start + end) / length) / 2
        return sum(near) / 6, len(near) / 6, displacement, length**-0.5

    def _phrases(self, start, end):
        opening, closing, flags = self.source_flags[self.inside[0]], self.source_flags[self.inside[-1]], self.flags
        doubtful = flags[start] & DOUBTFUL and self.profile["belongs"][start] < 0.5
        whole = flags[start] & CAN_START and flags[end - 1] & CAN_END and not any(flags[start + 1 : end - 1] & SIGN)
        cuts = opening & IN_TERM and not opening & TERM_START, closing & IN_TERM and not closing & TERM_END
        return map(bool, (*cuts, closing & NOUN, opening & VERB, flags[start] & NOUN, whole and not doubtful))

    def _lengths(self, start, end):
        first, last, stops = self.inside.start, self.inside.stop, FUNCTION | PUNCTUATION
        yield bool([PUNCTUATION, *self.source_flags][first] & stops)
        yield bool([*self.source_flags, PUNCTUATION][last] & (stops | NUMBER))
        words = 1 + sum(not flags & stops for flags in self.source_flags[first + 1 : last])
        theirs = 1 + sum(bool(flags & WORD_START and not flags & stops) for flags in self.flags[start + 1 : end])
        yield from (np.log(theirs / words), 1 / words)

    def _weakest_words(self, start, end):
        """Every Japanese token is a word."""
        profile, span = self.profile, slice(start, end)
        established = np.sqrt(profile["established"][span].max(axis=0))
        usual = np.sqrt([self.mined.usual[self.source_ids[token]] for token in self.inside])
        yield from (profile["parts"][span].max(axis=0).min() ** 0.5, established.min(), (usual - established).max())
        yield min(self._tie(token, start, end) for token in self.inside)
        words = np.split(np.arange(start, end), np.flatnonzero(self.flags[start + 1 : end] & WORD_START) + 1)
        words = [word for word in words if not self.flags[word[-1]] & (FUNCTION | PUNCTUATION)]
        for values in np.sqrt(profile["own"]), np.sqrt(profile["established"]), profile["linked"]:
            yield min([1, *(values[word].max() for word in words)])


@pytest.fixture(scope="module")
def mined():
    return Mined()


def as_dict(counts):
    return dict(
        zip(zip(counts.sources.tolist(), counts.targets.tolist(), strict=True), counts.counts.tolist(), strict=True)
    )


def test_a_term_occurs_as_a_span_and_as_a_compound_inside_longer_ones(mined):
    spans, words = mined.bitext.terms, mined.text.source_words
    by_hash, by_phrase = mined.terms.hashes.tolist(), mined.terms.phrases.tolist()
    alone, inside = [], []
    for form, first, last in zip(spans.form_ids, spans.firsts, spans.lasts, strict=True):
        alone.append((by_hash.index(mined.bitext.term_hashes[form]), first, last))
        for start in range(first, last):
            for end in range(start + 2, last + 1):
                if (start, end) != (first, last) and phrase_hash(words, start, end) in by_phrase:
                    inside.append((by_phrase.index(phrase_hash(words, start, end)), start, end))
    assert inside
    assert sorted((term, first, last) for term, _, first, last in mined.rows) == sorted(alone + inside)


def test_each_occurrence_votes_for_its_best_fitting_spans(mined):
    expected = Counter()
    for one in mined.occurrences:
        best = sorted(((one.fit(*span), span) for span in one.spans if one.competes(*span)), key=lambda row: -row[0])[
            :8
        ]
        for fit, span in best:
            expected[mined.terms.hashes[one.term], one.phrase(*span)] += 1 + int(
                1000 * np.exp(1.5 * (fit - best[0][0]))
            )
    votes = wide.propose(mined.excerpt, mined.terms, mined.associations, threads=3)
    found = as_dict(votes)
    # Rounding decides between spans that fit equally well, where only one of them can have the last vote.
    agreeing = [pair for pair in expected if abs(found.get(pair, 0) - expected[pair]) <= 2]
    assert len(agreeing) > 0.99 * len(expected)
    assert sum(found.values()) == pytest.approx(expected.total(), rel=1e-4)


def test_the_papers_candidate_is_the_likeliest_entry_that_the_sentence_holds(mined):
    table, expected = phrase_table([mined.phrases], mined.phrases.sources), Counter()
    probabilities = dict(zip(table.keys.tolist(), table.probabilities, strict=True))
    for one in mined.occurrences:
        source = phrase_hash(one.source_words, one.inside.start, one.inside.stop)
        entries = [(probabilities.get(extend(source, one.phrase(a, b)), 0), a - b, -a) for a, b in one.spans]
        probability, minus_length, minus_start = max(entries)
        if probability:
            expected[mined.terms.hashes[one.term], one.phrase(-minus_start, -minus_start - minus_length)] += 1
    assert as_dict(paper.propose(mined.excerpt, mined.terms, [mined.phrases])) == expected


def test_evidence_is_the_sum_over_each_sentences_best_fitting_span(mined):
    listed = choose_shortlist(WIDE, mined.terms, [propose(WIDE, mined.excerpt, mined.terms, mined.knowledge)])
    sums, usage = np.zeros((len(listed.targets), evidence.WINS + 1)), Counter()
    examples, targets_of, leeway = defaultdict(list), {}, np.zeros_like(sums)
    for one in {(one.term, one.pair): one for one in reversed(mined.occurrences)}.values():
        held = targets_of[one.pair] = defaultdict(list)
        for span in one.spans:
            held[one.phrase(*span)].append(span)
        fits = {}
        for row in range(*listed.offsets[one.term : one.term + 2]):
            if spans := held.get(listed.targets[row]):
                span = max(spans, key=lambda span, one=one: round(one.fit(*span), 5))
                fits[row] = one.fit(*span)
                sums[row, :-1] += [*one.measures(*span), 1, fits[row]]
                # Rounding decides between two places of one phrase that fit equally well.
                tied = [one.measures(*other) for other in spans if abs(one.fit(*other) - fits[row]) < 1e-9]
                leeway[row, : len(MEASURES)] += np.ptp(np.array(tied, float), axis=0)
                examples[row].append(fits[row] - 0.002 * len(one.ids))
        if fits:
            sums[max(fits, key=fits.get), evidence.WINS] += 1
        usage[one.term << 32 | sum(1 << int(row - listed.offsets[one.term]) for row in fits), 0] += 1

    gathered = gather(WIDE, mined.excerpt, listed, mined.knowledge, threads=3)
    found = evidence.total([gathered], count_targets(listed, mined.knowledge))
    for column, name in enumerate([*MEASURES, "pairs", "fit", "wins"]):
        assert (abs(found.sums[:, column] - sums[:, column]) <= leeway[:, column] + 1e-3).all(), name
    assert (leeway == 0).mean() > 0.95
    assert as_dict(found.documents) == usage
    assert len(targets_of) == len(mined.bitext.pair_ids)
    assert found.target_frequencies.tolist() == [sum(t in held for held in targets_of.values()) for t in listed.targets]
    best_fits = [fit for row in sorted(examples) for fit in sorted(examples[row], reverse=True)[: evidence.EXAMPLES]]
    assert found.example_fits == pytest.approx(best_fits, abs=1e-3)


def test_a_rival_is_contained_in_those_whose_text_holds_it():
    targets = ["驱动电路", "电路", "驱动器电路", "动", "电路", "Drive unit", "drive"]
    assert containers_among(np.array([0, 4, 5, 7]), targets).tolist() == [0, 0b101, 0, 0b101, 0, 0, 0b1]


def test_the_best_rival_present_is_the_translation_unless_a_rarer_validated_one_holds_it():
    offsets, targets = np.array([0, 3]), ["文件名", "文件名称", "文件"]
    scores, frequencies = np.array([0.99, 0.9, 0.1]), np.array([7, 2, 8])
    documents = PairCounts.tally(np.array([0b101, 0b111, 0b100, 0]), np.array([1, 2, 3, 4]), np.array([5, 2, 1, 9]))
    containers = containers_among(offsets, targets)
    for threshold, second in (0.8, 1), (0.95, 0):
        used = attest(offsets, documents, scores, scores > threshold, containers, frequencies)
        assert as_dict(used) == {(0, 1): 5, (second, 2): 2, (2, 3): 1}


@pytest.mark.parametrize(
    "text", ["曲线」图标", "(housing", "housing (12)", "storage controller,", "泵、阀", "Protokoll-"]
)
def test_stray_punctuation_is_noticed(text):
    assert has_stray_mark(text)


@pytest.mark.parametrize(
    "text", ["1,3-丁二烯", "N,N-dimethyl", "ポリ(メタ)アクリレート", "(meth)acrylate", "I/O", "C++", "d'axe"]
)
def test_punctuation_that_belongs_to_a_term_is_not(text):
    assert not has_stray_mark(text)


def test_a_filter_passes_all_its_hashes_and_few_others():
    held, others = (hash_strings([f"{word}{n}" for n in range(1000)]) for word in ("held", "other"))
    bits = build_filter(held)
    assert all(may_hold(bits, value) for value in held)
    assert sum(may_hold(bits, value) for value in others) < 100
