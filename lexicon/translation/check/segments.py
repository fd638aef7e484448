"""The pairs to check: those of a bilingual file, or of a document and its translation."""

from collections.abc import Callable

from extraction.languages import split_sentences
from lexicon.formats.documents.reading import read_document, read_paragraphs
from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.notes import about
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.patents.reading import only_patent
from lexicon.formats.records import Flaw, SegmentPair
from lexicon.formats.texts import read_texts, sections_in
from lexicon.messages import Text, grouped, message

MOST_SEGMENTS = 500_000
_SLACK_CHARACTERS = 15
_UNMATCHED_SHOWN = 20
_FILING_ORDER = ("title", "description", "claims", "abstract")


def read_pairs(
    file: Input, translation: Input | None, source: str, target: str
) -> tuple[list[SegmentPair], list[Text]]:
    """The pairs, and warnings about what could not be paired."""
    if translation:
        return _document_pairs(file, translation, source, target)
    if file.suffix in (".docx", ".docm", ".pdf") and kind_of(file) != Kind.PARALLEL_TEXT:
        file.refuse(message("a document is checked together with its translation: give both files"))
    text, pairs = ParallelText(file, source, target, drafts=True), []
    for pair in text:
        pairs.append(pair)
        _require_few_enough(file, len(pairs))
    skipped = text.skipped_units
    warnings: list[Text] = []
    if count := skipped.counts[Flaw.EMPTY]:
        warnings.append(
            message(
                "Segments with an empty side were not checked: %(count)s (no. %(rows)s)",
                count=grouped(count),
                rows=skipped.numbers(Flaw.EMPTY),
            )
        )
    if count := skipped.counts[Flaw.NOT_TO_TRANSLATE]:
        warnings.append(
            message(
                "Segments that are marked as not to be translated were not checked: %(count)s (no. %(rows)s)",
                count=grouped(count),
                rows=skipped.numbers(Flaw.NOT_TO_TRANSLATE),
            )
        )
    return pairs, warnings + [about(file.name, note) for note in dict.fromkeys(text.left_out)]


def _document_pairs(file: Input, translation: Input, source: str, target: str) -> tuple[list[SegmentPair], list[Text]]:
    notes: list[Text] = []
    # Offices print the sections in an order of their own.
    by_section = Kind.PATENTS in (kind_of(file), kind_of(translation))
    ours, theirs = _paragraphs(file, source, by_section, notes), _paragraphs(translation, target, by_section, notes)
    if len(ours) == len(theirs) and _lengths_agree(ours, theirs):
        return [SegmentPair(row, *texts, "") for row, texts in enumerate(zip(ours, theirs, strict=True), 1)], notes

    from extraction.sentence_alignment import align_documents

    ours = [sentence for paragraph in ours for sentence in split_sentences(paragraph, source)]
    theirs = [sentence for paragraph in theirs for sentence in split_sentences(paragraph, target)]
    (alignment,) = align_documents([[(ours, theirs)]])
    beads = alignment.sections[0]
    if not beads:
        translation.refuse(
            message(
                "its sentences could not be matched with those of %(name)s; is it that file's translation?",
                name=file.name,
            )
        )
    pairs = [
        SegmentPair(row, " ".join(ours[n] for n in bead.source), " ".join(theirs[n] for n in bead.target), "")
        for row, bead in enumerate(beads, 1)
    ]
    notes += _unmatched(
        ours,
        {n for bead in beads for n in bead.source},
        lambda text: message("No translation was found for “%(text)s”", text=text),
    )
    notes += _unmatched(
        theirs,
        {n for bead in beads for n in bead.target},
        lambda text: message("No source text was found for “%(text)s”", text=text),
    )
    return pairs, notes


def _unmatched(sentences: list[str], matched: set[int], warning: Callable[[str], Text]) -> list[Text]:
    alone = [sentence for n, sentence in enumerate(sentences) if n not in matched]
    warnings = [warning(sentence[:80]) for sentence in alone[:_UNMATCHED_SHOWN]]
    if (surplus := len(alone) - _UNMATCHED_SHOWN) > 0:
        warnings.append(message("Nor for %(count)s more sentences", count=grouped(surplus)))
    return warnings


def _paragraphs(file: Input, language: str, by_section: bool, notes: list[Text]) -> list[str]:
    kind = kind_of(file)
    if by_section and kind in (Kind.PATENTS, Kind.DOCUMENT):
        if kind == Kind.PATENTS:
            sections = sections_in(only_patent(file), language, notes)
        else:
            sections = read_document(file, language, notes)
        sections.sort(key=lambda section: _FILING_ORDER.index(section.kind))
        texts = [paragraph for section in sections for paragraph in section.paragraphs]
    elif kind == Kind.DOCUMENT:
        texts = read_paragraphs(file, language, notes)
    else:
        texts = list(read_texts(file, language, notes))
    paragraphs = [text for text in texts if text.strip()]
    if not paragraphs:
        file.refuse(message("it has no text in %(language)s", language=language))
    _require_few_enough(file, len(paragraphs))
    if max(map(len, paragraphs)) > limits.SEGMENT_CHARACTERS:
        file.refuse(
            message(
                "a paragraph is longer than the limit of %(limit)s characters", limit=grouped(limits.SEGMENT_CHARACTERS)
            )
        )
    return paragraphs


def _lengths_agree(ours: list[str], theirs: list[str]) -> bool:
    """Two documents can have equally many paragraphs by chance, one having been split and another dropped."""
    scale = sum(map(len, ours)) / sum(map(len, theirs))
    ratios = [
        (len(our) + _SLACK_CHARACTERS) / (len(their) * scale + _SLACK_CHARACTERS)
        for our, their in zip(ours, theirs, strict=True)
    ]
    return sum(not 0.5 < ratio < 2 for ratio in ratios) <= len(ratios) // 50


def _require_few_enough(file: Input, count: int) -> None:
    if count > MOST_SEGMENTS:
        file.refuse(
            message("it has more than the limit of %(limit)s segments for one check", limit=grouped(MOST_SEGMENTS))
        )
