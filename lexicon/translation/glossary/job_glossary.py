"""The glossary for one patent: its approved terms, mined suggestions, and the terms that have no translation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from extraction.languages import same_language
from extraction.termhood.scoring import is_general, termhoods
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import TABLE_FORMATS
from lexicon.formats.glossaries.records import Citation, GlossaryEntry, joined
from lexicon.formats.texts import shortened
from lexicon.messages import Text
from lexicon.mining.models import Candidate
from lexicon.mining.steps.lexicon_state import termhood_preferences
from lexicon.review.queue.standing import standings
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.exchange.conversion import language_pair, to_file
from lexicon.termbase.exchange.exporting import write_entries_to
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import State
from lexicon.translation.check.terms.senses import Sense, Vocabulary
from lexicon.translation.glossary.compounds import Part, known_parts
from lexicon.translation.glossary.job_text import read_job
from lexicon.translation.glossary.uses import Use, find_uses, merged

KINDS = APPROVED, SUGGESTED, UNTRANSLATED = "approved", "suggested", "untranslated"

_SUGGESTIONS = 3


@dataclass(frozen=True)
class Line:
    kind: str
    entry: Entry
    sources: list[EntryTerm]
    targets: list[EntryTerm]
    use: Use
    is_general: bool
    # Of the best suggestion.
    score: float | None = None
    parts: Sequence[Part] = ()

    @property
    def parts_text(self) -> str:
        return "; ".join(f"{part.term} → {part.translation}" for part in self.parts)

    @property
    def marks(self) -> str:
        signs = ", ".join(self.use.usual_signs)
        return " ".join(filter(None, ["[claims]" * self.use.in_claims, signs and f"({signs})", self.parts_text]))


@dataclass(frozen=True)
class JobGlossary:
    source: str
    target: str
    lines: list[Line]
    # What the files hold beside the text that was read.
    notes: Sequence[Text] = ()

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(line.kind for line in self.lines)
        return {kind: found[kind] for kind in KINDS}

    def write(self, stream: IO[bytes], format: str) -> list[Text]:
        """Returns warnings."""
        entries = [_marked(line, format) for line in self.lines]
        return write_entries_to(stream, format, entries, (self.source, self.target))


def job_glossary(
    lexicons: Sequence[Lexicon], files: Iterable[Input], source: str, target: str, *, release: str = "", field: str = ""
) -> JobGlossary:
    """Where lexicons share a term, the first wins. Suggestions come from the first lexicon's corpora alone."""
    source, target = language_pair(source, target)
    notes: list[Text] = []
    paragraphs = read_job(files, source, notes)
    vocabulary = Vocabulary(lexicons, source, target, release=release, field=field)
    known, found = find_uses(paragraphs, vocabulary.source_terms, source)
    senses = vocabulary.senses(known)
    settled = {key for key, sense in senses.items() if sense.expected}
    left_out = settled | {identity_key(text, source) for text in lexicons[0].stop_terms()}
    open_terms = {key: use for key, use in found.items() if key not in left_out}
    lines = [
        *_approved_lines(vocabulary, senses, known, source, target),
        *_open_lines(lexicons[0], vocabulary, open_terms, source, target, field),
    ]
    lines.sort(key=lambda line: (line.is_general, not line.use.in_claims))
    return JobGlossary(source, target, lines, shortened(notes))


def _approved_lines(
    vocabulary: Vocabulary, senses: dict[str, Sense], uses: dict[str, Use], source: str, target: str
) -> list[Line]:
    """The commonest first."""
    keys: dict[tuple[str, int], list[str]] = defaultdict(list)
    for key, sense in senses.items():
        for place in dict.fromkeys(translation.entry for translation in sense.translations):
            keys[place].append(key)
    lines = []
    for lexicon, number in vocabulary.moments:
        entries = get_entries(lexicon, [pk for slug, pk in keys if slug == lexicon.slug], as_of=number)
        for entry in without_unpublished(lexicon, entries.values()):
            own, entry = keys[lexicon.slug, entry.id or 0], _bilingual(entry, source, target)
            general = all(is_general(senses[key].source, source) for key in own)
            terms = entry.terms_in(source), entry.terms_in(target)
            lines.append(Line(APPROVED, entry, *terms, merged([uses[key] for key in own]), general))
    return sorted(lines, key=lambda line: (-line.use.count, line.entry.terms[0].text))


def _bilingual(entry: Entry, source: str, target: str) -> Entry:
    terms = dict.fromkeys(term.spelling for code in (source, target) for term in entry.terms_in(code))
    by_spelling = {term.spelling: term for term in entry.terms if term.state == State.APPROVED}
    return replace(entry, terms=tuple(by_spelling[spelling] for spelling in terms if spelling in by_spelling))


def _open_lines(
    lexicon: Lexicon, vocabulary: Vocabulary, uses: dict[str, Use], source: str, target: str, field: str
) -> list[Line]:
    """The terms that have no approved translation: those with suggestions first, and the likeliest terms first."""
    forms = {key: use.spellings.most_common(1)[0][0] for key, use in uses.items()}
    suggestions = _suggestions(lexicon, set(uses), source, target, field)
    parts = known_parts(list(forms.values()), vocabulary, source)
    counts, preferences = [use.count for use in uses.values()], termhood_preferences(lexicon, source)
    scores = termhoods(list(forms.values()), source, counts, [1] * len(uses), 1, preferences) if uses else []
    ranked = []
    for (key, form), its_parts, termhood in zip(forms.items(), parts, scores, strict=True):
        found = suggestions.get(key, [])
        terms = (EntryTerm(source, form), *(EntryTerm(target, candidate.target) for candidate in found))
        entry = Entry(terms).with_state(State.PROPOSED)
        kind, score = (SUGGESTED, found[0].score) if found else (UNTRANSLATED, None)
        sides = list(entry.terms[:1]), list(entry.terms[1:])
        line = Line(kind, entry, *sides, uses[key], is_general(form, source), score, its_parts)
        ranked.append((not found, -termhood, form, line))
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
    """A table has columns for what the job adds to an entry. Elsewhere it starts the note."""
    entry, use = to_file(line.entry), line.use
    score = "" if line.score is None else f"{line.score:.2f}"
    mark = f"[{line.kind} {score}] {line.marks}" if score else f"[{line.kind}] {line.marks}"
    if format in TABLE_FORMATS:
        columns = {
            "occurrences": str(use.count),
            "score": score,
            "in_claims": "yes" * use.in_claims,
            "sign": ", ".join(use.usual_signs),
            "parts": line.parts_text,
            "sentence": use.sentence,
        }
        for number, term in enumerate(entry.terms):
            term.extras = {"table": {"kind": line.kind} | ({} if number else columns)}
    elif format == "omegat":
        for term in entry.terms:
            term.note = " ".join(
                filter(None, [mark.strip(), term.note or entry.note or entry.definition, f"“{use.sentence}”"])
            )
    elif format == "markdown":
        entry.note = joined(joined(mark.strip(), entry.note), f"“{use.sentence}”")
    else:
        entry.note = joined(mark.strip(), entry.note)
        entry.terms[0].contexts = (Citation(use.sentence), *entry.terms[0].contexts)
    return entry
