"""Export then import loses nothing that the format can hold, and no damage to a file makes a reader crash."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS
from lexicon.formats.glossaries.records import DISCOURAGED, Citation, GlossaryEntry, GlossaryTerm
from tests.formats.glossaries.files import LOSSLESS, read, round_trip, written

_PIECES = [*"ab 基板𠮷ｾ<>&\"',;|#=+-@\t\n\\", "]]>", "&amp;", "\n   ", "ja", "note", "_x0041_", "1.50", "2026-01-02"]
texts = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6).map(lambda parts: "".join(parts).strip() or "x")
optional = st.just("") | texts
terms = st.builds(
    GlossaryTerm,
    language=st.sampled_from(["ja", "zh", "zh-TW", "en", "en-GB", "id", "gsw"]),
    text=texts,
    usage=st.sampled_from(["preferred", "admitted", "", *DISCOURAGED]),
    note=optional,
    part_of_speech=st.sampled_from(["", "noun", "verb"]),
    contexts=st.lists(st.builds(Citation, texts, optional), max_size=2, unique=True).map(tuple),
    proposed=st.booleans(),
    extras=st.builds(dict),
)
entries = st.builds(
    GlossaryEntry,
    terms=st.lists(terms, min_size=1, max_size=4, unique_by=lambda term: (term.language, term.text)),
    field=optional,
    definition=optional,
    note=optional,
    extras=st.builds(dict),
)
glossaries = st.lists(entries, min_size=1, max_size=3).map(
    lambda entries: [replace(entry, stamp=f"e{number}") for number, entry in enumerate(entries)]
)


def content(entries):
    return [replace(e, terms=sorted(e.terms, key=lambda term: term.language), extras={}) for e in entries]


@pytest.mark.parametrize("format", LOSSLESS)
def test_export_then_import_loses_nothing(format):
    @settings(max_examples=12 if format == "xlsx" else 50)
    @given(glossaries)
    def run(entries):
        assert content(round_trip(entries, format)) == content(entries)

    run()


@given(st.lists(st.tuples(texts, texts, optional), min_size=1, max_size=4))
def test_an_omegat_glossary_holds_pairs_and_comments_on_one_line(rows):
    entries = [
        GlossaryEntry([GlossaryTerm("ja", f"{source}{n}"), GlossaryTerm("zh", target, note=note)])
        for n, (source, target, note) in enumerate(rows)
    ]

    def words(entries):
        return [[(term.language, term.text.split(), term.note.split()) for term in entry.terms] for entry in entries]

    assert words(round_trip(entries, "omegat")) == words(entries)


@pytest.mark.parametrize("format", ["tbx", "tbx2008"])
def test_exports_without_foreign_fields_are_tbx_basic(assert_valid, format):
    @settings(max_examples=25)
    @given(glossaries)
    def run(entries):
        assert_valid(written(entries, format), format, basic=True)

    run()


@pytest.mark.parametrize("format", ["tbx", "tbx2008", "multiterm", "csv", "omegat"])
def test_a_damaged_file_is_read_or_refused_and_what_was_read_can_be_written(format):
    term = GlossaryTerm("zh", "衬底", "deprecated", "note", "noun", (Citation("文", "JP1"),), True)
    entry = GlossaryEntry([GlossaryTerm("ja", "基板"), GlossaryTerm("zh", "基板"), term], "field", "definition")
    text = written([entry], format).decode("utf-16" if format == "multiterm" else "utf-8").replace("UTF-16", "UTF-8")
    places = st.integers(0, len(text))

    @given(places, places, places, st.sampled_from(["", *_PIECES]))
    def run(start, end, origin, piece):
        damaged = text[:start] + piece + text[origin : origin + 20] * (origin % 2) + text[start + end % 30 :]
        with suppress(UserError):
            found = read(damaged, "terms" + FORMATS[format].suffix).entries
            assert all(term.text and term.language for entry in found for term in entry.terms)
            assert len(round_trip(found, "tbx")) == len(found)

    run()
