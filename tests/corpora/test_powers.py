"""Version 0.1.0 read 10³ as 103. What it stored is still recognised, by ingestion and by a purge."""

from lexicon.corpora.fingerprints import Fingerprints
from tests.corpora.ingesting import ingest
from tests.formats.files import docx, file, gazette, run

POWER = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>3</w:t></w:r>'
BODY = f"<w:p>{run('5m²の膜を10')}{POWER}{run('回洗う。')}</w:p>"
FILES = {
    "a_ja.docx": docx(BODY),
    "a.xml": gazette(body="<claims><claim><claim-text>5m²の膜を10<sup>3</sup>回洗う。</claim-text></claim></claims>"),
}
# As commit e7df4c9 stored them.
CHECKSUMS = {
    "text": "f7a51cef91f60d3c486ef6a953ba0108972d6089578028a6db675e30c831cca8",
    "patent": "8de3c6e9c70b685b468989ab4928818a7d2bdcbecdb02362d97f1ccc67b0cb72",
}


def test_documents_with_powers_keep_their_checksums(corpus):
    ingest(corpus, *(file(name, content) for name, content in FILES.items()))
    assert dict(corpus.documents.values_list("kind", "checksum")) == CHECKSUMS
    assert corpus.documents.filter(sections__text__contains="10³").count() == 2


def test_the_fingerprints_of_the_flattened_text_find_the_text_as_it_is_read_now():
    assert len(Fingerprints.of(["SiO2の薄い膜を10-3Paの圧力で洗う。"]).found_in(["SiO₂の薄い膜を10⁻³Paの圧力で洗う。"]))
