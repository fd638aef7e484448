"""Imports and exports in one line."""

import io

from lexicon.formats.files.inputs import Input
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.exchange.exporting import Selection, export_entries
from lexicon.termbase.exchange.importing import apply_import
from lexicon.termbase.exchange.planning import ImportOptions, plan_import
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import purge

TEXT = ("csv", "tsv", "omegat", "deepl", "markdown")


def preview(lexicon, data, name="terms.csv", **options):
    data = data.encode() if isinstance(data, str) else data
    return plan_import(lexicon, Input.from_bytes(name, data), ImportOptions(**options))


def take(lexicon, data, name="terms.csv", **options):
    return apply_import(lexicon, preview(lexicon, data, name, **options), actor=None)


def exported(*lexicons, format="csv", **selection):
    export_entries(stream := io.BytesIO(), lexicons, format, Selection(**selection))
    return stream.getvalue().decode("utf-8-sig") if format in TEXT else stream.getvalue()


def listed(lexicon):
    return [" ".join(term.text for term in entry.terms) for entry in read_entries(lexicon)]


def statuses(plan):
    return [item.status for item in plan.items]


def purge_from(lexicon, sentence):
    """Purge a document that has the sentence."""
    corpus = make_corpus(lexicon, f"secret {lexicon.corpora.count()}")
    add_pairs(corpus, [(sentence, "机密")], number="JP2099000001A")
    purge(lexicon, "JP2099000001A")
