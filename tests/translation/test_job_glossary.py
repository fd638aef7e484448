import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import FORMATS
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import create_entry
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.translation.glossary.job_glossary import job_glossary
from tests.corpora.building import add_pairs, make_corpus
from tests.formats.glossaries.files import LOSSLESS, read
from tests.review.building import publish_run
from tests.termbase.deciding import Pair, reject
from tests.termbase.exchange.importing import take

TEXT = "ｾﾝｻｰは駆動回路に接続される。前記センサは嵌合孔と気液分離器とを備える。ボルトを締め付けた。"
TEXT += "気液分離器を洗う。" * 3


@pytest.fixture(autouse=True)
def _lexicon(lexicon):
    take(lexicon, "ja,zh,en\nセンサ,传感器,sensor\n締め付ける,紧固,\n電極,电极,\n")
    lexicon.stop_list = "ボルト"
    lexicon.save()
    mined = ("駆動回路", "驱动电路"), ("センサ", "感应器"), ("嵌合孔", "孔"), ("気液分離器", "分离", 5, 0.1)
    publish_run(make_corpus(lexicon), *mined)
    reject(lexicon, Pair("ja", "zh", "嵌合孔", "孔"), actor=None)


def made(lexicon, text=TEXT, name="patent.txt"):
    return job_glossary([lexicon], [Input.from_bytes(name, text.encode())], "ja", "zh")


def test_approved_terms_come_first_then_suggestions_then_terms_without_a_translation(lexicon):
    assert [(line.kind, line.use.count, *(term.text for term in line.entry.terms)) for line in made(lexicon).lines] == [
        ("approved", 2, "センサ", "传感器"),
        ("approved", 1, "締め付ける", "紧固"),
        ("suggested", 1, "駆動回路", "驱动电路"),
        ("untranslated", 4, "気液分離器"),
        ("untranslated", 1, "嵌合孔"),
    ]


@pytest.mark.parametrize("format", LOSSLESS)
def test_each_kind_is_marked_in_every_format(lexicon, format):
    made(lexicon).write(stream := io.BytesIO(), format)
    entries = read(stream.getvalue(), "a" + FORMATS[format].suffix).entries
    kinds = [[kind for kind in ("approved", "suggested", "untranslated") if kind in str(entry)] for entry in entries]
    assert kinds == [["approved"], ["approved"], ["suggested"], ["untranslated"], ["untranslated"]]


PATENT = """【技術分野】
電極は広く用いられる。この場合、図３の電極１２、１４は、リード線５により駆動回路２０と電気的に接続される。
【符号の説明】
３０…気液分離器
２０…駆動回路
【特許請求の範囲】
【請求項１】気液分離器と、電極保持センサとを備える装置。
"""


def test_terms_of_the_claims_come_first_and_general_words_last_each_with_its_sign_and_a_sentence(lexicon):
    lines = {line.sources[0].text: line for line in made(lexicon, PATENT).lines}
    order = list(lines)
    assert set(order[:4]) == {"電極", "センサ", "気液分離器", "電極保持センサ"}
    assert order[4] == "駆動回路" and order.index("装置") > order.index("リード線")
    assert [line.use.in_claims for line in lines.values()][:5] == [True] * 4 + [False]
    signs = {term: lines[term].use.usual_signs for term in ("電極", "気液分離器", "センサ")}
    assert signs == {"電極": ["12", "14"], "気液分離器": ["30"], "センサ": []}
    assert lines["電極"].use.sentence.startswith("この場合、図３の電極１２")
    assert lines["電極保持センサ"].parts_text == "電極 → 电极; センサ → 传感器"


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in ("deepl", "xlsx", "multiterm-zip")])
def test_a_file_has_the_sentence_the_sign_and_the_mark_of_the_claims(lexicon, format):
    made(lexicon, PATENT).write(stream := io.BytesIO(), format)
    assert all(
        text in Input.from_bytes("a.txt", stream.getvalue()).text()
        for text in ("この場合、図３の電極１２", "12, 14", "claims")
    )


def test_a_german_compound_shows_the_translations_of_its_parts(lexicon):
    take(lexicon, "de,en\nLager,bearing\nWelle,shaft\nRing,ring\n")
    file = Input.from_bytes("a.txt", b"Das Wellenlager (3) ist an der Wand befestigt.")
    lines = job_glossary([lexicon], [file], "de", "en").lines
    assert [(line.parts_text, line.use.usual_signs) for line in lines if line.parts] == [
        ("Welle → shaft; Lager → bearing", ["3"])
    ]


def test_a_mistyped_sign_is_not_offered(lexicon):
    assert made(lexicon, "電極１２を設ける。" * 12 + "電極２を設ける。").lines[0].use.usual_signs == ["12"]


def test_a_long_claim_is_cut_to_the_words_around_the_term(lexicon):
    [line, *_] = made(lexicon, f"{'蓋と、' * 90}電極と、{'箱と、' * 90}を備える。").lines
    assert len(line.use.sentence) < 130 and line.use.sentence[slice(*line.use.span)] == "電極"


def test_an_untranslated_xliff_file_is_a_job(lexicon):
    xliff = '<xliff version="1.2"><file source-language="ja"><body><trans-unit id="1"><source>電極を形成する</source>'
    assert made(lexicon, xliff + "</trans-unit></body></file></xliff>", "a.xlf").counts["approved"] == 1


def test_unpublished_sentences_stay_out(lexicon):
    secret = Context("秘密の文", "JP1", origin=add_pairs(make_corpus(lexicon, "drafts", unpublished=True), []).pk)
    create_entry(lexicon, Entry((EntryTerm("ja", "軸受", contexts=(secret,)), EntryTerm("zh", "轴承"))), actor=None)
    made(lexicon, "軸受を設ける。").write(stream := io.BytesIO(), "tbx")
    assert "轴承" in stream.getvalue().decode() and "秘密" not in stream.getvalue().decode()


def test_the_command_reads_office_xml_and_refuses_a_patent_in_another_language(settings, tmp_path):
    options = ["--lexicon=acme", "--source=ja", "--target=zh", "-o", str(output := tmp_path / "a.tsv")]
    call_command("glossary", str(min(settings.SAMPLES_DIR.rglob("JP*.xml"))), *options)
    assert "untranslated" in output.read_text()
    with pytest.raises(UserError, match="no text in ja"):
        call_command("glossary", str(min(settings.SAMPLES_DIR.rglob("CN*.xml"))), *options)


def test_the_command_goes_on_past_an_unreadable_file(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "b.docx").write_text("junk")
    with pytest.raises(SystemExit, match="2"):
        call_command("glossary", str(tmp_path), "--lexicon=acme", "--source=ja", "--target=zh")
    printed = capsys.readouterr()
    assert "駆動回路" in printed.out
    assert "b.docx" in printed.err


def test_the_page_shows_the_glossary_and_offers_it_as_a_file(client, viewer):
    def post(**more):
        file = SimpleUploadedFile("特許.txt", TEXT.encode())
        return client.post("/l/acme/glossary/", {"file": file, "source": "ja", "target": "zh", **more})

    client.force_login(viewer)
    assert "驱动电路" in post().text
    assert "駆動回路\t驱动电路\t[suggested 0.90]" in post(format="omegat").getvalue().decode()


def test_what_the_file_holds_beside_its_source_text_is_named(lexicon):
    glossary = made(lexicon, "ja\t備考\nセンサを洗う。\t至急\n", "job.tsv")
    assert list(map(str, glossary.notes)) == ["job.tsv has other columns, which are left out: 備考"]
