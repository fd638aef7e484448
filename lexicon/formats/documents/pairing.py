"""Which document is the translation of which: by a table, or else by name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from extraction.languages import language_from_name, same_language
from lexicon.formats.documents.reading import is_plain_text, section_named
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.reading import ParallelText, count_lines

TEXT_SUFFIXES = (".txt", ".text")
DOCUMENT_SUFFIXES = (".docx", ".docm", ".pdf", *TEXT_SUFFIXES)
_ROLES = {
    "source": 0,
    "src": 0,
    "original": 0,
    "原文": 0,
    "target": 1,
    "tgt": 1,
    "trg": 1,
    "translation": 1,
    "訳文": 1,
    "译文": 1,
}
# Where a name may carry its language: `a_zh-CN`, `a (ja)`, `ja_a`.
_MARKED_NAMES = [
    re.compile(r"(?P<name>.*?)(?:^|[ ._(-]+)(?P<mark>[a-z]{2}[-_](?:[a-z]{2}|han[st]))\)?"),
    re.compile(r"(?P<name>.*?)(?:^|[ ._(-]+)(?P<mark>[^\W_]+)\)?"),
    re.compile(r"(?P<mark>[a-z]{2}[-_](?:[a-z]{2}|han[st]))[ ._-]+(?P<name>.*)"),
    re.compile(r"(?P<mark>[^\W_]+)[ ._-]+(?P<name>.*)"),
]
_KANA = re.compile("[ぁ-ん]")


@dataclass(frozen=True)
class FilePair:
    name: str
    source: Input
    target: Input
    # The row of a pairing table that brought them together.
    listed_as: tuple[str, str] | None = None

    def is_line_parallel(self) -> bool:
        """True of `corpus.ja` with `corpus.zh`, and of text files with equally many lines and no patent headings."""
        files = (self.source, self.target)
        if not all(map(is_plain_text, files)):
            return False
        if all(file.suffix not in TEXT_SUFFIXES for file in files):
            return True
        if count_lines(self.source) != count_lines(self.target):
            return False
        return not all(any(section_named(line) or line.startswith("【") for line in file.lines()) for file in files)


def name_and_language(filename: str, languages: Sequence[str] = ()) -> tuple[str, str | None]:
    """The name that a document shares with its translation, and the language that it names, if one of `languages`."""
    path = PurePosixPath(_comparable(filename))
    name = path.stem if path.suffix in (*DOCUMENT_SUFFIXES, ".xml", ".html", ".htm") else path.name
    folder_language = _language(path.parent.name, languages)
    for pattern in _MARKED_NAMES:
        match = pattern.fullmatch(name[:255])
        if match and (language := _language(match["mark"], languages)):
            # In `zh/JP_2020123.docx` the leading JP is part of the number.
            if folder_language and match.start("mark") == 0 and match["name"]:
                break
            return "" if match["name"] in _ROLES else match["name"], language
    return name, folder_language


def without_translations(files: Iterable[Input], language: str) -> list[Input]:
    """For reading one language: `a_zh.docx` is left out where `a_ja.docx` is among the files."""
    named = [(file, *name_and_language(file.name)) for file in files]
    ours = {name for _, name, code in named if code and same_language(code, language)}
    return [file for file, name, code in named if not code or name not in ours or same_language(code, language)]


def read_pairing_table(file: Input, source: str = "source", target: str = "target") -> list[tuple[str, str]]:
    """The file names in a table whose columns are headed by the two languages, or by `source` and `target`."""
    return [(pair.source, pair.target) for pair in ParallelText(file, source, target)]


def is_pairing_row(cells: list[str]) -> bool:
    return sum(len(cell) < 255 and cell.lower().endswith(DOCUMENT_SUFFIXES) for cell in cells) >= 2


def pair_files(
    files: Iterable[Input],
    source: str,
    target: str,
    listed: Iterable[tuple[str, str]] = (),
    known: Mapping[Input, str] | None = None,
) -> tuple[list[FilePair], list[Input]]:
    """The pairs, and the files left over. A name that fits more than one partner pairs with none.

    `known` has the language of those files that state it themselves, whose names then need not.
    """
    left = list(files)
    pairs = _listed_pairs(left, listed)
    # Partners in one folder come first, since two folders may each hold a `claims_ja.docx`.
    for by_folder in (True, False):
        left = _unpaired(left, pairs)
        pairs += _named_pairs(left, source, target, by_folder, known or {})
    return pairs, _unpaired(left, pairs)


def pair_in_order(first: Input, second: Input, source: str, target: str) -> FilePair | None:
    """Two files given alone: the source first, unless their extensions or the script say otherwise."""
    by_extension = {_language(file.suffix[1:], (source, target)): file for file in (first, second)}
    if by_extension.keys() == {source, target}:
        return FilePair(by_extension[source].stem, by_extension[source], by_extension[target])
    # A document whose name has a language waits for a partner of that name.
    if any(name_and_language(file.name, (source, target))[1] for file in (first, second)):
        return None
    if "ja" in (source[:2], target[:2]) and all(map(is_plain_text, (first, second))):
        has_kana = [any(map(_KANA.search, file.lines())) for file in (first, second)]
        if has_kana == [target[:2] == "ja", source[:2] == "ja"]:
            first, second = second, first
    return FilePair(first.stem, first, second)


def _listed_pairs(files: list[Input], listed: Iterable[tuple[str, str]]) -> list[FilePair]:
    by_ending = defaultdict(list)
    for file in files:
        parts = _comparable(file.name).split("/")
        for start in range(len(parts)):
            by_ending["/".join(parts[start:])].append(file)
    pairs = []
    for names in listed:
        sources, targets = (by_ending[_comparable(name).removeprefix("./")] for name in names)
        if len(sources) == len(targets) == 1 and sources != targets:
            pairs.append(FilePair(sources[0].stem, sources[0], targets[0], names))
    return pairs


def _named_pairs(
    files: list[Input], source: str, target: str, by_folder: bool, known: Mapping[Input, str]
) -> list[FilePair]:
    groups: dict[tuple[str, str], tuple[list[Input], list[Input]]] = defaultdict(lambda: ([], []))
    for file in files:
        name, language = name_and_language(file.name, (source, target))
        if language := known.get(file, language):
            folder = PurePosixPath(file.name).parent
            folder = folder.parent if _language(_comparable(folder.name), (source, target)) else folder
            groups[str(folder) if by_folder else "", name][language != source].append(file)
    return [
        FilePair(name or sources[0].stem, sources[0], targets[0])
        for (_, name), (sources, targets) in groups.items()
        if len(sources) == len(targets) == 1
    ]


def _unpaired(files: list[Input], pairs: list[FilePair]) -> list[Input]:
    paired = {file for pair in pairs for file in (pair.source, pair.target)}
    return [file for file in files if file not in paired]


def _language(mark: str, languages: Sequence[str]) -> str | None:
    if mark in _ROLES and len(languages) == 2:
        return languages[_ROLES[mark]]
    code = language_from_name(mark) if mark else None
    if code is None or not languages:
        return code
    return code if code in languages else next((one for one in languages if same_language(one, code)), None)


def _comparable(name: str) -> str:
    # macOS stores が as か and a mark.
    return unicodedata.normalize("NFKC", name).casefold().replace("\\", "/")
