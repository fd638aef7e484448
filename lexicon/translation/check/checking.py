"""The term check, from files to a report."""

from collections import Counter
from collections.abc import Sequence

from extraction.languages import base_language
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.records import SegmentPair
from lexicon.termbase.exchange.conversion import language_pair
from lexicon.termbase.exchange.exporting import moments, require_fields
from lexicon.translation.check.findings import Finding, Kind, Report
from lexicon.translation.check.reference_signs import SignCheck
from lexicon.translation.check.segments import read_pairs
from lexicon.translation.check.senses import Sense, Vocabulary
from lexicon.translation.check.sentences import analyse
from lexicon.translation.check.term_finder import Finder, find_in_chinese, longest
from lexicon.translation.check.terms import Segment, TermCheck, is_word

_CHUNK = 10_000
_GRAVITY = {kind: rank for rank, kind in enumerate(Kind)}


def check_file(
    lexicons: Sequence[Lexicon],
    file: Input,
    source: str,
    target: str,
    *,
    translation: Input | None = None,
    release: str = "",
    field: str = "",
) -> Report:
    """Check a bilingual file, or a document and its `translation`. Where lexicons share a term, the first wins."""
    source, target = language_pair(source, target)
    pairs, warnings = read_pairs(file, translation, source, target)
    report = check_pairs(lexicons, pairs, source, target, release=release, field=field)
    report.warnings += warnings
    return report


def check_pairs(
    lexicons: Sequence[Lexicon],
    pairs: Sequence[SegmentPair],
    source: str,
    target: str,
    *,
    release: str = "",
    field: str = "",
) -> Report:
    """With a `field`, its entries come before those of no field, and those of other fields do not count."""
    source, target = language_pair(source, target)
    if not lexicons:
        raise UserError("A check needs a lexicon.")
    numbers = moments(lexicons, release)
    require_fields(lexicons, numbers, [field])
    vocabulary = Vocabulary(list(zip(lexicons, numbers, strict=True)), source, target, field)
    finder, bans = Finder(vocabulary.source_terms, source), list(vocabulary.bans())
    senses: dict[str, Sense] = {}
    terms, signs = TermCheck(senses, bans), SignCheck(senses, source, target)
    findings: list[Finding] = []
    seen: Counter[str] = Counter()
    is_chinese = base_language(target) == "zh"
    for batch in batches(pairs, _CHUNK):
        sources, targets = (
            analyse([pair.source for pair in batch], source),
            analyse([pair.target for pair in batch], target),
        )
        found = [[one for one in finder.find(sentence) if is_word(sentence, one)] for sentence in sources]
        keys = {one.key for occurrences in found for one in occurrences}
        senses.update(vocabulary.senses(keys - senses.keys()))
        wanted = [*bans, *(senses[key] for key in keys if key in senses and not is_chinese)]
        translations = Finder({one.text: one.key for sense in wanted for one in sense.translations}, target)
        for pair, ours, theirs, occurrences in zip(batch, sources, targets, found, strict=True):
            segment = Segment(pair, ours, theirs, longest([one for one in occurrences if one.key in senses]))
            segment.translations = translations.find(theirs) if wanted and (segment.terms or bans) else []
            if is_chinese and segment.terms:
                expected = {its.key for one in segment.terms for its in senses[one.key].translations}
                segment.translations = sorted({*segment.translations, *find_in_chinese(theirs, expected)})
            seen.update(one.key for one in segment.terms)
            findings += [*terms.check(segment), *signs.check(segment)]
    findings += [*terms.inconsistencies(), *signs.inconsistencies()]
    findings.sort(key=lambda finding: (finding.pair.row, _GRAVITY[finding.kind], finding.source_spans))
    report = Report(findings, len(pairs), len(seen), seen.total())
    if not vocabulary.is_bilingual() and not bans:
        names = " or ".join(map(str, lexicons))
        report.warnings.append(f"{names} has no approved terms in both {source} and {target}: only signs were checked")
    return report
