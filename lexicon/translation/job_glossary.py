"""The glossary for one patent: its approved terms, then mined suggestions, then its untranslated terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from extraction.languages import MINED_LANGUAGES, base_language, find_terms, same_language, tokenise
from extraction.termhood.scoring import termhood
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import TABLE_FORMATS
from lexicon.formats.glossaries.records import GlossaryEntry, joined
from lexicon.formats.texts import read_texts
from lexicon.mining.models import Candidate
from lexicon.review.queue.standing import standings
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.exchange.conversion import language_pair, to_file
from lexicon.termbase.exchange.exporting import moments, require_fields, write_entries_to
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import State
from lexicon.translation.check.senses import Vocabulary
from lexicon.translation.check.sentences import analyse
from lexicon.translation.check.term_finder import Finder, longest
from lexicon.translation.check.terms import is_word

KINDS = APPROVED, SUGGESTED, UNTRANSLATED = "approved", "suggested", "untranslated"
MOST_CHARACTERS = 10_000_000

_SUGGESTIONS = 3


@dataclass(frozen=True)
class Line:
    kind: str
    entry: Entry
    occurrences: int
    # Of the best suggestion.
    score: float | None = None


@dataclass(frozen=True)
class JobGlossary:
    source: str
    target: str
    lines: list[Line]

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(line.kind for line in self.lines)
        return {kind: found[kind] for kind in KINDS}

    def write(self, stream: IO[bytes], format: str) -> list[str]:
        """The kind is a column of a table, and elsewhere the start of a note. Returns warnings."""
        entries = [_marked(line, format) for line in self.lines]
        return write_entries_to(stream, format, entries, (self.source, self.target))


def job_glossary(
    lexicons: Sequence[Lexicon], files: Iterable[Input], source: str, target: str, *, release: str = "", field: str = ""
) -> JobGlossary:
    """Where lexicons share a term, the first wins. Suggestions come from the first lexicon's corpora alone."""
    source, target = language_pair(source, target)
    texts = _texts(files, source)
    numbers = moments(lexicons, release)
    require_fields(lexicons, numbers, [field])
    vocabulary = Vocabulary(list(zip(lexicons, numbers, strict=True)), source, target, field)
    finder = Finder(vocabulary.source_terms, source)
    counts: Counter[str] = Counter()
    for batch in batches(texts):
        for sentence in analyse(batch, source):
            found = [one for one in finder.find(sentence) if is_word(sentence, one)]
            # A term inside a longer one still helps the translator, but only where it is made of whole words.
            whole = [one for one in found if sentence.starts_word(one.first) and sentence.starts_word(one.last)]
            counts.update(one.key for one in {*whole, *longest(found)})
    senses = vocabulary.senses(counts)
    occurrences: Counter[tuple[str, int]] = Counter()
    for key, sense in senses.items():
        occurrences.update(dict.fromkeys({translation.entry for translation in sense.translations}, counts[key]))
    lines = [
        Line(APPROVED, _bilingual(entry, source, target), occurrences[lexicon.slug, entry.id or 0])
        for lexicon, number in zip(lexicons, numbers, strict=True)
        for entry in without_unpublished(
            lexicon,
            get_entries(lexicon, [pk for slug, pk in occurrences if slug == lexicon.slug], as_of=number).values(),
        )
    ]
    lines.sort(key=lambda line: (-line.occurrences, line.entry.terms[0].text))
    known = {text: key for text, key in vocabulary.source_terms.items() if key in counts}
    settled = {key for key, sense in senses.items() if sense.expected}
    return JobGlossary(source, target, lines + _open_terms(lexicons[0], texts, source, target, field, known, settled))


def _texts(files: Iterable[Input], language: str) -> list[str]:
    texts: list[str] = []
    size = 0
    for file in files:
        before = size
        for text in read_texts(file, language):
            texts.append(text)
            if (size := size + len(text)) > MOST_CHARACTERS:
                file.refuse(f"the text is longer than the limit of {MOST_CHARACTERS:,} characters for one glossary")
        if size == before:
            file.refuse(f"it has no text in {language}")
    if not texts:
        raise UserError("There is no text to make a glossary for.")
    return texts


def _bilingual(entry: Entry, source: str, target: str) -> Entry:
    terms = dict.fromkeys(term.spelling for code in (source, target) for term in entry.terms_in(code))
    by_spelling = {term.spelling: term for term in entry.terms if term.state == State.APPROVED}
    return replace(entry, terms=tuple(by_spelling[spelling] for spelling in terms if spelling in by_spelling))


def _open_terms(
    lexicon: Lexicon, texts: list[str], source: str, target: str, field: str, known: dict[str, str], settled: set[str]
) -> list[Line]:
    """The text's terms that have no approved translation, the likeliest terms first."""
    if base_language(source) not in MINED_LANGUAGES:
        return []
    spans = find_terms(texts, tokenise(texts, source), source, list(known))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for number, count in Counter(spans.form_ids.tolist()).items():
        spellings[spans.keys[number]][spans.forms[number]] += count
    left_out = settled | {identity_key(text, source) for text in lexicon.stop_terms()}
    suggestions = _suggestions(lexicon, spellings.keys() - left_out, source, target, field)
    ranked = []
    for key in spellings.keys() - left_out:
        form, count = spellings[key].most_common(1)[0][0], spellings[key].total()
        found = suggestions.get(key, [])
        terms = (EntryTerm(source, form), *(EntryTerm(target, candidate.target) for candidate in found))
        entry = Entry(terms).with_state(State.PROPOSED)
        line = Line(SUGGESTED, entry, count, found[0].score) if found else Line(UNTRANSLATED, entry, count)
        ranked.append((not found, -termhood(form, source, count, 1, 1), form, line))
    return [line for *_, line in sorted(ranked, key=lambda one: one[:3])]


def _suggestions(lexicon: Lexicon, keys: set[str], source: str, target: str, field: str) -> dict[str, list[Candidate]]:
    """Validated pairs that no person has refused or ruled out."""
    found: dict[str, dict[str, Candidate]] = defaultdict(dict)
    validated = Candidate.objects.current().filter(lexicon=lexicon, validated=True).defer("features", "examples")
    for batch in batches(keys):
        candidates = [
            candidate
            for candidate in validated.filter(source_key__in=batch).order_by("-score", "target")
            if same_language(candidate.source_language, source) and same_language(candidate.target_language, target)
        ]
        for candidate, standing in zip(candidates, standings(lexicon, candidates), strict=True):
            refused = any(decision.field in ("", field) for decision in standing.refusals)
            if not refused and standing.listing not in ("deprecated", "forbidden"):
                found[candidate.source_key].setdefault(candidate.target_key, candidate)
    return {key: list(candidates.values())[:_SUGGESTIONS] for key, candidates in found.items()}


def _marked(line: Line, format: str) -> GlossaryEntry:
    entry = to_file(line.entry)
    score = "" if line.score is None else f"{line.score:.2f}"
    mark = f"[{line.kind} {score}]" if score else f"[{line.kind}]"
    if format in TABLE_FORMATS:
        for number, term in enumerate(entry.terms):
            cells = {"kind": line.kind} | ({} if number else {"occurrences": str(line.occurrences), "score": score})
            term.extras = {"table": cells}
    elif format == "omegat":
        for term in entry.terms:
            term.note = f"{mark} {term.note or entry.note or entry.definition}".strip()
    else:
        entry.note = joined(mark, entry.note)
    return entry
