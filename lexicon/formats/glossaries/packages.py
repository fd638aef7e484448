"""Which files of a folder, an archive or a package may be glossaries."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from lexicon.formats.files import packages, xml
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries.records import MOST_ENTRIES, Glossary, NoEntries, Problem, at_place, too_many_entries
from lexicon.formats.glossaries.termbases.sdltb import is_sdltb
from lexicon.messages import Text, clauses, listed, message

FORMAT_OF_ROOT = {"tbx": "tbx", "TBX": "tbx", "martif": "tbx2008", "mtf": "multiterm"}

_PARALLEL_TEXT = (*packages.BILINGUAL_SUFFIXES, *packages.MEMORY_SUFFIXES)
_OTHER_SUFFIXES = (".pdf", ".html", ".htm", ".rtf", ".pptx", ".xcs", ".dtd", ".rng", ".mdf", ".mtf", ".ldb", ".md")


def is_termbase(file: Input) -> bool:
    return is_sdltb(file) or xml.root_name(file) in FORMAT_OF_ROOT


def is_definition(file: Input) -> bool:
    """MultiTerm's XDT file, which names languages and fields."""
    return file.suffix == ".xdt" and xml.root_name(file) == "Output"


def why_no_glossary(file: Input) -> Text:
    """Empty for a file that may be one, or that is damaged, which reading it will tell."""
    with suppress(UnreadableFile):
        root = xml.root_name(file)
        if is_sdltb(file) or root in FORMAT_OF_ROOT or file.suffix in packages.TERMBASE_SUFFIXES:
            return ""
        if is_definition(file):
            return message("it is a termbase definition, which holds no terms")
        if root in ("tmx", "xliff") or file.suffix in _PARALLEL_TEXT:
            return message("it is parallel text, whose sentences are ingested into a corpus")
        if root:
            return message("it is XML with the root <%(root)s>, not TBX or MultiTerm XML", root=root[:40])
        if file.suffix in _OTHER_SUFFIXES:
            return message("%(suffix)s is no format of glossaries that Termloom reads", suffix=file.suffix)
        # A spreadsheet in a package is a file to translate, unless it lies with the termbases.
        if (place := packages.place_in_package(file)) and not any(
            word in str(place[1]).lower() for word in ("termbase", "term base", "glossar", "tb/", "tbs/")
        ):
            return message("it is not among the package's termbases")
    return ""


def read_members(archive: Input, members: Sequence[Input], read: Callable[[Input], Glossary]) -> Glossary:
    """The glossaries among them as one. Every other member is named, with the reason."""
    whole = Glossary("")
    refusals = []
    for member in members:
        name = member.name.removeprefix(f"{archive.name}/")
        if cause := why_no_glossary(member):
            whole.warnings[message("%(name)s was not read, since %(cause)s", name=name, cause=cause)] += 1
            continue
        try:
            _add(whole, read(member), name)
        except NoEntries as error:
            whole.warnings[at_place(name, error.cause)] += 1
        except UnreadableFile as error:
            refusals.append(error)
            whole.problems.append(Problem(name, error.cause))
        if len(whole.entries) > MOST_ENTRIES:
            archive.refuse(too_many_entries())
    if not whole.format:
        raise (
            refusals[0]
            if refusals
            else NoEntries(
                archive.name, message("it holds no glossary: %(causes)s", causes=clauses(list(whole.warnings)[:5]))
            )
        )
    return whole


def _add(whole: Glossary, part: Glossary, name: str) -> None:
    whole.format, whole.encoding = whole.format or part.format, whole.encoding or part.encoding
    for entry in part.entries:
        entry.place = listed([name, entry.place])
    whole.entries += part.entries
    whole.problems += [Problem(listed([name, place]), cause) for place, cause in part.problems]
    whole.splits += [split._replace(place=listed([name, split.place])) for split in part.splits]
    whole.warnings.update({at_place(name, text): count for text, count in part.warnings.items()})
    whole.empty_terms += part.empty_terms
    whole.layouts += part.layouts
    whole.sheet_fields += part.sheet_fields
    whole.returned += part.returned
