import pytest

from extraction.languages import dictionary_form, find_terms, mining_tokens, tokenise
from extraction.tokens import WORD_START
from extraction.word_alignment.cognates import alike_words


def cut(text, language):
    tokens, _ = mining_tokens(["", text], language)
    places = zip(tokens.starts, tokens.ends, tokens.flags, strict=True)
    return "".join((" " if flags & WORD_START else "|") + text[start:end] for start, end, flags in places).strip()


@pytest.mark.parametrize(
    ("language", "text", "parts"),
    [
        ("de", "des maximalen Luftdrucks", "des maximalen Luft|drucks"),
        ("de", "die Abgasreinigungsanlagen", "die Abgas|reinigungs|anlagen"),
        ("de", "ein Disk-Gehäuse und ein Gegenstand", "ein Disk|Gehäuse und ein Gegenstand"),
        ("en", "an ion-beam tube with 2-ethylphenyl", "an ion|beam tube with 2-ethylphenyl"),
        ("en", "Ser-Arg-Phe-Arg-Phe-Trp-Gly", "Ser-Arg-Phe-Arg-Phe-Trp-Gly"),
        ("fr", "un filtre coupe-bande", "un filtre coupe|bande"),
    ],
)
def test_compounds_are_cut_for_mining(language, text, parts):
    assert cut(text, language) == parts


def test_a_part_is_the_same_word_as_when_it_stands_alone():
    tokens, _ = mining_tokens(["Verbindungselementen", "Verbindung Element"], "de")
    assert [tokens.vocabulary[word] for word in tokens.ids] == ["verbindung", "element"] * 2


def test_terms_cover_the_same_text_after_cutting():
    texts = ["Der Luftdruck der Bremsanlage.", "", "Ein beweglicher Partikelfilter (3) mit Öl."]
    tokens, terms = mining_tokens(texts, "de")
    whole = tokenise(texts, "de")
    before = find_terms(texts, whole, "de")
    assert len(tokens.ids) > len(whole.ids)
    assert tokens.starts[terms.firsts].tolist() == whole.starts[before.firsts].tolist()
    assert tokens.ends[terms.lasts - 1].tolist() == whole.ends[before.lasts - 1].tolist()


@pytest.mark.parametrize("texts", [[], [""], ["ein Rad"], ["Straßenmaß- --- Ä-Ö-Ü İİİİİİİ-abc ßßßßßßß"]])
def test_odd_text_gives_tokens_that_lie_within_it(texts):
    tokens, _ = mining_tokens(texts, "de")
    assert len(tokens.offsets) == len(texts) + 1
    assert (tokens.starts < tokens.ends).all()


@pytest.mark.parametrize(
    ("written", "form"),
    [
        ("elektrischen Anschlüssen", "elektrischer Anschluss"),
        ("aliphatischen Alkoholen", "aliphatischer Alkohol"),
        ("empfangener Merkmale", "empfangenes Merkmal"),
        ("drehbaren Mechanismus", "drehbarer Mechanismus"),
        ("mechanischen Rütteln", "mechanisches Rütteln"),
        ("wasserfeuchten Filterkuchens", "wasserfeuchter Filterkuchen"),
        ("teilweise kristallinen Polyesters", "teilweise kristalliner Polyester"),
        ("maximalen Höhe Rz", "maximale Höhe Rz"),
        ("optischen Eigenschaften", "optische Eigenschaft"),
        ("Blisterstreifen", "Blisterstreifen"),
        ("Beschickungsende", "Beschickungsende"),
        ("Schmelztabletten", "Schmelztablette"),
        ("Werkzeuge", "Werkzeug"),
    ],
)
def test_german_dictionary_forms(written, form):
    assert dictionary_form(written, "de") == form


@pytest.mark.parametrize(
    ("language", "text", "forms"),
    [
        ("zh", "支持会话模式和只读存储器。", ["会话模式", "只读存储器"]),
        ("zh", "使用本地数据库的安全设备。", ["本地数据库", "安全设备"]),
        ("en", "a network, hereafter LAN, with time intervals Δty", ["network", "LAN", "time interval"]),
        ("en", "a group R¹ on an area of 5 m²", ["group", "area"]),
        ("de", "eine lineare Beschleunigungs/Verzögerungszeit", ["Verzögerungszeit"]),
    ],
)
def test_terms_are_whole(language, text, forms):
    assert find_terms([text], tokenise([text], language), language).forms == forms


@pytest.mark.parametrize(
    ("german", "english", "alike"),
    [("valin", "valine", 1), ("osteosarkom", "osteosarcoma", 1), ("valin", "lysine", 0), ("rate", "rat", 0)],
)
def test_cognates_hint_at_a_link(german, english, alike):
    assert len(alike_words([german], [english]).counts) == alike
