import io

import pytest
from django.core.management import call_command
from lxml import etree
from translate.storage.tmx import tmxfile

from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.reading import ParallelText
from lexicon.translation.memory_export import export_sentences
from tests.corpora.building import add_pairs, make_corpus

PAIRS = [
    ("電極を形成する。", "形成电极。"),
    ("一行目\n二行目\tA<B & C", "第一行\n第二行\tA<B & C"),
    ("𠮷を含む。", "包括𠮷。"),
]


@pytest.fixture
def corpus(lexicon):
    add_pairs(corpus := make_corpus(lexicon), PAIRS, number="JP<1>")
    return corpus


@pytest.fixture
def memory(corpus, tmp_path):
    call_command("export_sentences", "--lexicon=acme", "--corpus=patents", "-o", str(path := tmp_path / "a.tmx"))
    return path


def test_pairs_with_a_line_break_and_a_tab_are_still_matched_after_export_and_import(memory):
    found = [(pair.source.split(), pair.target.split()) for pair in ParallelText(Input.from_path(memory), "ja", "zh")]
    assert found == [(source.split(), target.split()) for source, target in PAIRS]


def test_translate_toolkit_finds_the_same_pairs(memory):
    assert [(unit.source, unit.target) for unit in tmxfile.parsestring(memory.read_bytes()).units] == PAIRS


def test_the_memory_is_valid_tmx(memory, shared):
    etree.DTD(shared / "data/schemas/tmx/tmx14.dtd").assertValid(etree.parse(memory))


def test_an_unpublished_corpus_is_not_exported(corpus, client, viewer):
    client.force_login(viewer)
    address = f"/l/acme/export/sentences/?corpus={corpus.pk}"
    assert "形成电极".encode() in client.get(address).getvalue()
    corpus.lexicon.corpora.update(unpublished=True)
    assert "形成电极" not in client.get(address).text
    with pytest.raises(UserError, match="unpublished"):
        export_sentences(io.BytesIO(), corpus)


def test_another_lexicons_corpus_is_not_found(corpus, client, outsider):
    client.force_login(outsider)
    assert client.get(f"/l/elsewhere/export/sentences/?corpus={corpus.pk}").status_code == 404
