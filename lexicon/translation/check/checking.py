"""The term check, from files to a report."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from extraction.languages import base_language
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.formats.files.inputs import Input
from lexicon.formats.records import SegmentPair
from lexicon.messages import message
from lexicon.termbase.exchange.conversion import language_pair
from lexicon.translation.check.analysed_pair import Segment
from lexicon.translation.check.dismissals import hold_back_dismissed
from lexicon.translation.check.findings import Finding, Kind, Report, alternatives
from lexicon.translation.check.scope.comparison import compare_scope
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.scope.untranslated import is_untranslated
from lexicon.translation.check.segments import read_pairs
from lexicon.translation.check.sentences import analyse
from lexicon.translation.check.signs.names import SignNames
from lexicon.translation.check.signs.sign_check import SignCheck
from lexicon.translation.check.switches import skipped_kinds, unchecked_entries
from lexicon.translation.check.terms.senses import Sense, Vocabulary
from lexicon.translation.check.terms.term_check import TermCheck
from lexicon.translation.check.terms.term_finder import Finder, find_in_chinese, longest
from lexicon.translation.check.terms.word_boundaries import is_word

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
    skip: Collection[str] = (),
) -> Report:
    """Check a bilingual file, or a document and its `translation`."""
    source, target = language_pair(source, target)
    pairs, warnings = read_pairs(file, translation, source, target)
    report = check_pairs(lexicons, pairs, source, target, release=release, field=field, skip=skip)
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
    skip: Collection[str] = (),
) -> Report:
    """Where lexicons share a term, the first wins. Its dismissals hold, and the kinds that it skips join `skip`."""
    source, target = language_pair(source, target)
    vocabulary = Vocabulary(lexicons, source, target, release=release, field=field)
    bans = list(vocabulary.bans())
    senses: dict[str, Sense] = {}
    terms, names = TermCheck(vocabulary, senses, bans, unchecked_entries(lexicons)), SignNames(source, target)
    skipped = {*skip, *(skipped_kinds(lexicons[0]) if lexicons else ())}
    findings: list[Finding] = []
    seen: Counter[str] = Counter()
    for segment in _segments(pairs, source, target, vocabulary, senses, bans):
        seen.update(one.key for one in segment.terms)
        pair, ours, theirs = segment.pair, segment.ours, segment.theirs
        if is_untranslated(ours.text, theirs.text):
            # Every term would be missing too.
            findings.append(
                Finding(pair, Kind.UNTRANSLATED, "", (), "", message("the translation is still the source's text"))
            )
            continue
        ours.reconcile(theirs)
        signs = SignCheck(segment, senses, names)
        findings += [*terms.check(segment), *signs.findings()]
        findings += compare_scope(pair, ours, theirs, signs.explained)
    findings += [*terms.inconsistencies(), *names.inconsistencies()]
    findings.sort(key=lambda finding: (finding.pair.row, _GRAVITY[finding.kind], finding.source_spans))

    findings = [finding for finding in findings if finding.kind not in skipped]
    report = Report(findings, len(pairs), len(seen), seen.total(), skipped=[kind for kind in Kind if kind in skipped])
    if lexicons:
        hold_back_dismissed(lexicons[0], report)
    if lexicons and not vocabulary.is_bilingual() and not bans:
        which = alternatives([str(lexicon) for lexicon in lexicons])
        report.warnings.append(
            message(
                "%(lexicon)s has no approved terms in both %(source)s and %(target)s, so no terms were checked",
                lexicon=which,
                source=source,
                target=target,
            )
        )
    return report


def _segments(
    pairs: Sequence[SegmentPair],
    source: str,
    target: str,
    vocabulary: Vocabulary,
    senses: dict[str, Sense],
    bans: list[Sense],
) -> Iterator[Segment]:
    """Each pair with its terms and their translations. `senses` gains those of the terms that are found."""
    finder, languages = Finder(vocabulary.source_terms, source), (base_language(source), base_language(target))
    is_chinese = languages[1] == "zh"
    for batch in batches(pairs, _CHUNK):
        sources = analyse([pair.source for pair in batch], source)
        targets = analyse([pair.target for pair in batch], target)
        found = [[one for one in finder.find(sentence) if is_word(sentence, one)] for sentence in sources]
        keys = {one.key for occurrences in found for one in occurrences}
        senses.update(vocabulary.senses(keys - senses.keys()))
        wanted = [*bans, *(senses[key] for key in keys if key in senses and not is_chinese)]
        translations = Finder({one.text: one.key for sense in wanted for one in sense.translations}, target)
        for pair, ours, theirs, occurrences in zip(batch, sources, targets, found, strict=True):
            terms = longest([one for one in occurrences if one.key in senses])
            translated = translations.find(theirs) if wanted and (terms or bans) else []
            if is_chinese and terms:
                expected = {its.key for one in terms for its in senses[one.key].translations}
                translated = sorted({*translated, *find_in_chinese(theirs, expected)})
            yield Segment(pair, Reading(ours, languages[0]), Reading(theirs, languages[1]), terms, translated)
