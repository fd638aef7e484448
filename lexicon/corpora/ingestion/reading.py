"""The steps that read originals. What they write stays out of sight until it is admitted."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction

from extraction.languages import same_language
from lexicon.batching import batches
from lexicon.corpora.alignment.storage import digest
from lexicon.corpora.families.grouping import NAME, PAIR, listed_key, member_key
from lexicon.corpora.ingestion import pieces
from lexicon.corpora.ingestion.originals import files_in
from lexicon.corpora.models import (
    Alignment,
    Copy,
    Corpus,
    Document,
    FamilyKey,
    ListedMember,
    Original,
    Section,
    ipc_text,
)
from lexicon.errors import UserError
from lexicon.formats import planning, records, side_files
from lexicon.formats.documents.pairing import FilePair, name_and_language
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.files.notes import about
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.patents.family_tables import read_family_table
from lexicon.formats.patents.numbers import publication_key
from lexicon.formats.patents.reading import only_patent, read_patents
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep
from lexicon.messages import Text, counted, message

_FILES_PER_STEP = 50
_STEPS_PER_ARCHIVE = 40
_NOTES_PER_STEP = 100


@dataclass
class _Reading:
    """What one step has found so far."""

    step: RunningStep
    corpus: Corpus
    origins: dict[Input, Original] = field(default_factory=dict)
    documents: list[int] = field(default_factory=list)
    listed: list[ListedMember] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    def fail(self, file: Input, error: UnreadableFile) -> None:
        self.step.report(failures=[error.text], failed_files=[self.origins[file].name])


@job_step("corpora.plan_reading")
def plan_reading(step: RunningStep, corpus_id: int, original_ids: list[int]) -> None:
    """Sort the files by kind, and share them out among steps. A file is known by its original and its place in it."""
    corpus = Corpus.objects.get(pk=corpus_id)
    originals = _originals(original_ids)
    pictures: list[str] = []
    places = {file: (pk, place) for pk in original_ids for place, file in enumerate(files_in(originals[pk], pictures))}
    by_name = {file.name: originals[pk].name for file, (pk, _) in places.items()}
    work: list[dict[str, Any]] = []
    left_out = []
    for reading in planning.plan(places, corpus.source_language, corpus.target_language):
        if isinstance(reading, UnreadableFile):
            step.report(failures=[reading.text], failed_files=[by_name.get(reading.name, reading.name)])
        elif isinstance(reading, side_files.SideFile):
            left_out.append(reading)
        else:
            reader, files = _reader_for(reading)
            work.append({"reader": reader, "files": [places[file] for file in files]})
    # A translation memory can be millions of pairs, so it has a step to itself.
    shares = [[one] for one in work if one["reader"] == "memory"]
    # Each step opens its archives anew, which for a .tar.gz means unpacking all of it.
    size = max(_FILES_PER_STEP, (len(work) - len(original_ids)) // _STEPS_PER_ARCHIVE)
    shares += batches((one for one in work if one["reader"] != "memory"), size)
    step.report(notes=[*side_files.notes_on(left_out), *side_files.notes_on_pictures(pictures)])
    step.then([read.task(corpus_id, share) for share in shares])


def _reader_for(reading: planning.Readable) -> tuple[str, list[Input]]:
    match reading:
        case ParallelText():
            return "memory", [reading.file, reading.translation] if reading.translation else [reading.file]
        case FilePair():
            return "pair", [reading.source, reading.target]
    readers = {planning.PatentFile: "patents", planning.FamilyTable: "families", planning.LoneDocument: "lone"}
    return readers[type(reading)], [reading.file]


def _originals(ids: Sequence[int]) -> dict[int, Original]:
    originals = Original.objects.in_bulk(set(ids))
    if len(originals) < len(set(ids)):
        raise UserError(message("The files of this job have been cleared away or purged. Ingest them again."))
    return originals


@job_step("corpora.read")
def read(step: RunningStep, corpus_id: int, work: list[dict[str, Any]]) -> None:
    reading = _Reading(step, Corpus.objects.get(pk=corpus_id))
    originals = _originals([pk for one in work for pk, _ in one["files"]])
    contents = {pk: files_in(original) for pk, original in originals.items()}
    for one in work:
        reading.origins = {contents[pk][place]: originals[pk] for pk, place in one["files"]}
        files = list(reading.origins)
        kept = len(reading.documents)
        try:
            _READERS[one["reader"]](reading, *files)
        except UnreadableFile as error:
            del reading.documents[kept:]
            reading.fail(next((file for file in files if file.name == error.name), files[0]), error)
    if (surplus := len(reading.notes) - _NOTES_PER_STEP) > 0:
        reading.notes[_NOTES_PER_STEP:] = [
            counted("%(count)s more note is left out", "%(count)s more notes are left out", surplus)
        ]
    with step.commit():
        for batch in batches(reading.documents):
            Document.objects.filter(pk__in=batch).update(state=Document.State.READ)
        ListedMember.objects.bulk_create(reading.listed, ignore_conflicts=True, batch_size=500)
        step.report(notes=reading.notes)
        if reading.listed:
            step.report(family_table_rows=len(reading.listed))


def _read_memory(reading: _Reading, file: Input, translation: Input | None = None) -> None:
    corpus = reading.corpus
    text = ParallelText(file, corpus.source_language, corpus.target_language, translation)
    document = Document(kind=Document.Kind.MEMORY, number=_base_name(file), language=corpus.source_language)
    _stage(reading, document, list(reading.origins))
    alignment = Alignment.objects.create(corpus=corpus, source_document=document, target_document=document)
    checksum = hashlib.sha256()

    def checked_pieces() -> Iterator[list[records.SegmentPair]]:
        for piece in pieces.cut(text):
            checksum.update("".join([f"{pair.source}\0{pair.target}\0" for pair in piece]).encode())
            yield piece

    pieces.keep(alignment, checked_pieces())
    Document.objects.filter(pk=document.pk).update(checksum=checksum.hexdigest())
    Alignment.objects.filter(pk=alignment.pk).update(fingerprint=digest(checksum.hexdigest()))
    reading.step.report(skipped_pairs=text.skipped)
    reading.notes += [about(document.number, note) for note in text.notes]


def _read_patents(reading: _Reading, file: Input) -> None:
    for patent in read_patents(file):
        if isinstance(patent, UnreadableFile):
            reading.fail(file, patent)
        else:
            _stage_patent(reading, file, patent, set())


def _stage_patent(reading: _Reading, file: Input, patent: records.Patent, keys: set[str]) -> None:
    languages = reading.corpus.source_language, reading.corpus.target_language
    own_key = publication_key(patent.number)
    is_paired = bool(keys)
    keys = {*keys, *patent.own_keys, *patent.priority_keys, member_key(own_key)}
    if not (patent.own_keys or is_paired):
        reading.notes.append(
            about(patent.number, message("shows no application number, so no filing can join it to its family"))
        )
        if name_and_language(file.name, languages)[1]:
            keys |= _name_keys(reading, file)
    _stage(reading, _document_of(patent), [file], patent.sections, keys)
    # The family that a page lists acts as a family table.
    members = {own_key, *map(publication_key, patent.relatives)} if patent.relatives else set()
    reading.listed += [
        ListedMember(corpus=reading.corpus, member=member_key(member), family=listed_key(min(members)))
        for member in sorted(members)
    ]
    reading.notes += [about(patent.number, warning) for warning in patent.warnings]
    usable = any(same_language(section.language, code) for section in patent.sections for code in languages)
    if patent.has_text and not usable:
        reading.notes.append(
            about(
                patent.number,
                message("has no text in %(source)s or %(target)s", source=languages[0], target=languages[1]),
            )
        )


def _document_of(patent: records.Patent) -> Document:
    titles = [section for section in patent.sections if section.kind == "title"]
    title = next((section for section in titles if section.language == patent.language), titles[0] if titles else None)
    filings = [("Application", patent.application), ("PCT", patent.pct)]
    filings += [("Priority", filing) for filing in (*patent.priorities, *patent.provisionals)]
    filings += [("Parent", filing) for filing in patent.parents]
    return Document(
        number=patent.number[:200],
        title=title.text if title else "",
        language=patent.language[:35],
        original_language=patent.original_language[:35],
        date=patent.date,
        ipc=ipc_text(patent.ipc),
        applicants=patent.applicants,
        filings=[
            {"role": role, "country": filing.country, "number": filing.number, "date": str(filing.date or "")}
            for role, filing in filings
            if filing
        ],
        has_text=patent.has_text,
        checksum=_checksum(patent.number, patent.sections),
    )


def _read_pair(reading: _Reading, source: Input, target: Input) -> None:
    files = {source: reading.corpus.source_language, target: reading.corpus.target_language}
    patents = {file: only_patent(file) for file in files if kind_of(file) == Kind.PATENTS}
    sections = {
        file: patents[file].sections if file in patents else read_document(file, language, reading.notes)
        for file, language in files.items()
    }
    pair_key = PAIR + _checksum("", [*sections[source], *sections[target]])
    for file, language in files.items():
        if file in patents:
            _stage_patent(reading, file, patents[file], {pair_key})
        else:
            _stage_text(reading, file, language, sections[file], {pair_key})


def _read_lone(reading: _Reading, file: Input) -> None:
    languages = reading.corpus.source_language, reading.corpus.target_language
    _, language = name_and_language(file.name, languages)
    if language is None:
        raise planning.LoneDocument(file).as_error(*languages)
    _stage_text(reading, file, language, read_document(file, language, reading.notes), set())


def _stage_text(reading: _Reading, file: Input, language: str, sections: list[records.Section], keys: set[str]) -> None:
    document = Document(
        kind=Document.Kind.TEXT,
        number=_base_name(file),
        title=next((section.text for section in sections if section.kind == "title"), ""),
        language=language,
        checksum=_checksum("", sections),
    )
    _stage(reading, document, [file], sections, keys | _name_keys(reading, file))


def _name_keys(reading: _Reading, file: Input) -> set[str]:
    """What joins a file to a translation that arrives later."""
    name, _ = name_and_language(file.name, (reading.corpus.source_language, reading.corpus.target_language))
    return {NAME + name}


def _read_families(reading: _Reading, file: Input) -> None:
    reading.listed += [
        ListedMember(corpus=reading.corpus, member=member_key(member), family=listed_key(family))
        for member, family in read_family_table(file).items()
    ]


_READERS: dict[str, Callable[..., None]] = {
    "memory": _read_memory,
    "patents": _read_patents,
    "pair": _read_pair,
    "lone": _read_lone,
    "families": _read_families,
}


@transaction.atomic
def _stage(
    reading: _Reading,
    document: Document,
    files: list[Input],
    sections: Sequence[records.Section] = (),
    keys: set[str] | None = None,
) -> None:
    document.corpus, document.job, document.state = reading.corpus, reading.step.job, Document.State.READING
    document.save()
    Section.objects.bulk_create(
        Section(document=document, kind=section.kind, language=section.language[:35], text=section.text)
        for section in sections
    )
    FamilyKey.objects.bulk_create(FamilyKey(document=document, key=key[:200]) for key in keys or ())
    Copy.objects.bulk_create(Copy(document=document, original=reading.origins[file], name=file.name) for file in files)
    reading.documents.append(document.pk)


def _checksum(number: str, sections: Sequence[records.Section]) -> str:
    content = [number, [(one.kind, one.language, one.flattened or one.paragraphs) for one in sections]]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _base_name(file: Input) -> str:
    return PurePosixPath(file.name).name[:200]
