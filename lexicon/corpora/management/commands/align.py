import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from django.core.management.base import CommandParser

from extraction.languages import base_language, split_sentences
from lexicon import commands
from lexicon.corpora.lookup import language_code
from lexicon.errors import UserError
from lexicon.formats.documents.pairing import name_and_language
from lexicon.formats.documents.reading import is_plain_text, read_document, read_paragraphs
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.patents.reading import only_patent
from lexicon.formats.records import Section
from lexicon.formats.side_files import notes_on, without_side_files
from lexicon.formats.tables.writing import check_table_path, write_table
from lexicon.formats.texts import sections_in, shortened
from lexicon.messages import Text

_COLUMNS = ("document", "source_lines", "target_lines", "score", "source", "target")
_SENTENCES_AT_ONCE = 20_000
_MOST_SENTENCES = 50_000
_PAIRS_IN_SUMMARY = 10

_Sentences = dict[int, str]  # By their numbers in the document.
_Row = tuple[str, str, str, float, str, str]


@dataclass(frozen=True)
class _Pair:
    name: str
    sections: list[tuple[_Sentences, _Sentences]]


class Command(commands.Command):
    help = "Align the sentences of two documents, or of two folders by file name. Nothing is stored."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source_path", metavar="SOURCE", help="text, DOCX, PDF or a patent; or a folder of them")
        parser.add_argument("target_path", metavar="TARGET", help="its translation")
        parser.add_argument("--source", required=True, help="the language of SOURCE, such as ja")
        parser.add_argument("--target", required=True, help="the language of TARGET, such as zh")
        parser.add_argument("--lines", action="store_true", help="take each line as one sentence")
        parser.add_argument("--encoding", help="of text files (default: detected)")
        parser.add_argument("-o", "--output", metavar="FILE", help="write the alignment to a .tsv, .csv or .xlsx file")

    def handle(self, *args: Any, **options: Any) -> None:
        self._languages = language_code(options["source"]), language_code(options["target"])
        self._failed = False
        if options["output"]:
            check_table_path(options["output"])
        pairs = []
        notes: list[Text] = []
        for name, files in self._paired_files(options["source_path"], options["target_path"], options["encoding"]):
            try:
                sides = (_read(*side, options["lines"], notes) for side in zip(files, self._languages, strict=True))
                pairs.append(_Pair(name, _side_by_side(*sides)))
            except UnreadableFile as error:
                self._fail(error)
        for note in shortened(notes):
            self.stderr.write(f"Note: {note}")
        if not pairs:
            sys.exit(2)
        rows = [row for batch in _batches(pairs) for row in self._align(batch)]
        matched = [row for row in rows if row[1] and row[2]]
        if options["output"]:
            write_table(options["output"], _COLUMNS, rows)
        else:
            for name, source_lines, target_lines, score, source, target in matched[:_PAIRS_IN_SUMMARY]:
                self.stdout.write(f"{name} {source_lines} : {target_lines} ({score:.2f})\n  {source}\n  {target}")
        ending = f"written to {options['output']}" if options["output"] else "-o FILE writes them all"
        self.stdout.write(f"Sentence pairs: {len(matched):,}. Unmatched: {len(rows) - len(matched):,} ({ending}).")
        if self._failed:
            sys.exit(2)

    def _fail(self, error: UnreadableFile) -> None:
        self.stderr.write(str(error))
        self._failed = True

    def _paired_files(self, source: str, target: str, encoding: str | None) -> Iterator[tuple[str, list[Input]]]:
        for path in (source, target):
            Path(path).stat()
        sides, left_out = zip(*(without_side_files(find_inputs([p], encoding)) for p in (source, target)), strict=True)
        for note in notes_on(left_out[0] + left_out[1]):
            self.stderr.write(f"Note: {note}")
        if all(len(files) == 1 for files in sides):
            yield PurePosixPath(sides[0][0].name).name, [sides[0][0], sides[1][0]]
            return
        if Path(source).is_dir() != Path(target).is_dir() and min(map(len, sides)) == 1:
            raise UserError("Give two files or two folders, not one of each.")
        named: dict[tuple[str, str], list[list[tuple[str, Input]]]] = defaultdict(lambda: [[], []])
        for side, root in enumerate((source, target)):
            for file in sides[side]:
                inside = PurePosixPath(file.name.removeprefix(Path(root).as_posix()).lstrip("/"))
                key = str(inside.parent), name_and_language(inside.name, self._languages)[0]
                named[key][side].append((str(inside), file))
        for sources, targets in named.values():
            if len(sources) == len(targets) == 1:
                yield sources[0][0], [sources[0][1], targets[0][1]]
            else:
                for _, file in sources + targets:
                    self._fail(UnreadableFile(file.name, "it needs exactly one file of its name in each folder"))

    def _align(self, batch: list[_Pair]) -> Iterator[_Row]:
        from extraction.sentence_alignment import align_documents

        self.progress(f"Aligning {sum(len(ours) for pair in batch for ours, _ in pair.sections):,} sentences")
        texts = [[(list(ours.values()), list(theirs.values())) for ours, theirs in pair.sections] for pair in batch]
        for pair, alignment in zip(batch, align_documents(texts), strict=True):
            if not alignment.is_translation:
                self.stderr.write(
                    f"{pair.name}: no pairs, as the two are no translations (score {alignment.score:.2f})"
                )
                continue
            for section, beads in zip(pair.sections, alignment.sections, strict=True):
                ours, theirs = map(list, section)
                groups = [([ours[n] for n in b.source], [theirs[n] for n in b.target], b.score) for b in beads]
                for sources, targets, score in _with_unmatched(groups, ours, theirs):
                    source = _joined([section[0][n] for n in sources], self._languages[0])
                    target = _joined([section[1][n] for n in targets], self._languages[1])
                    yield pair.name, ",".join(map(str, sources)), ",".join(map(str, targets)), score, source, target


def _read(file: Input, language: str, by_lines: bool, notes: list[Text]) -> dict[str, _Sentences]:
    """Sentences by kind of section."""
    kind = Kind.DOCUMENT if is_plain_text(file) and file.suffix not in (".xlsx", ".xlsm", ".sdltm") else kind_of(file)
    if kind not in (Kind.DOCUMENT, Kind.PATENTS):
        file.refuse("align takes a document in one language; `termloom extract` reads parallel text as it is")
    if by_lines and kind == Kind.DOCUMENT:
        paragraphs = read_paragraphs(file, language, notes)  # It checks the text, but drops empty lines.
        lines = list(file.lines()) if is_plain_text(file) else paragraphs
        sections = {"description": {n: line.strip() for n, line in enumerate(lines, 1) if line.strip()}}
    else:
        sections, count = defaultdict(dict), 0
        for section in _sections(file, kind, language, notes):
            sentences = split_sentences(section.text, language)
            sections[section.kind] |= dict(enumerate(sentences, count + 1))
            count += len(sentences)
    total = sum(map(len, sections.values()))
    if not total:
        file.refuse(f"it holds no text in {language}")
    if total > _MOST_SENTENCES:
        file.refuse(f"it has more than the limit of {_MOST_SENTENCES:,} sentences; align it in parts")
    return sections


def _sections(file: Input, kind: Kind, language: str, notes: list[Text]) -> list[Section]:
    if kind == Kind.DOCUMENT:
        return read_document(file, language, notes)
    return sections_in(only_patent(file), language, notes)


def _side_by_side(source: dict[str, _Sentences], target: dict[str, _Sentences]) -> list[tuple[_Sentences, _Sentences]]:
    if {"description"} in (set(source), set(target)):  # One has no headings, so its sections cannot be told apart.
        ours, theirs = ({n: text for part in side.values() for n, text in part.items()} for side in (source, target))
        return [(ours, theirs)]
    return [(source.get(kind, {}), target.get(kind, {})) for kind in source | target]


def _batches(pairs: list[_Pair]) -> Iterator[list[_Pair]]:
    batch: list[_Pair] = []
    size = 0
    for pair in pairs:
        if size > _SENTENCES_AT_ONCE:
            yield batch
            batch, size = [], 0
        batch.append(pair)
        size += sum(len(ours) for ours, _ in pair.sections)
    yield batch


def _with_unmatched(
    groups: list[tuple[list[int], list[int], float]], ours: list[int], theirs: list[int]
) -> list[tuple[list[int], list[int], float]]:
    """In the order of the source. An unmatched target sentence follows the one before it."""
    matched = {n for sources, _, _ in groups for n in sources}
    placed = [((sources[0], 0), (sources, targets, score)) for sources, targets, score in groups]
    placed += [((n, 0), ([n], [], 0.0)) for n in ours if n not in matched]
    partners = {n: sources[0] for sources, targets, _ in groups for n in targets}
    after = 0
    for n in theirs:
        if n in partners:
            after = partners[n]
        else:
            placed.append(((after, n), ([], [n], 0.0)))
    return [group for _, group in sorted(placed)]


def _joined(sentences: list[str], language: str) -> str:
    return ("" if base_language(language) in ("ja", "zh") else " ").join(sentences)
