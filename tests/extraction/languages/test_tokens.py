from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages import MINED_LANGUAGES, UnsupportedLanguage, find_terms, tokenise
from extraction.tokens import FUNCTION, NOUN, SIGN, WORD_START


def slices(text, language, flag=0):
    tokens = tokenise([text], language)
    places = zip(tokens.starts, tokens.ends, tokens.flags, strict=True)
    return [text[start:end] for start, end, flags in places if flags & flag == flag]


def folded(text, language):
    tokens = tokenise([text], language)
    return [tokens.vocabulary[word] for word in tokens.ids]


def test_each_token_is_its_slice_of_the_original_though_mecab_drops_spaces():
    assert slices("USB Type-C 端子", "ja") == ["USB", "Type", "-", "C", "端子"]
    assert folded("USB Type-C 端子", "ja") == ["usb", "type", "-", "c", "端子"]


def test_half_width_kana_keep_their_offsets():
    assert slices("ｹﾞｰﾄ電極とﾊﾟｯﾄﾞを𠮷", "ja") == ["ｹﾞｰﾄ", "電極", "と", "ﾊﾟｯﾄﾞ", "を", "𠮷"]
    assert folded("ｹﾞｰﾄ", "ja") == folded("ゲート", "ja")


def test_chinese_is_cut_into_characters_and_runs_of_letters_or_digits():
    assert slices("用USB端子１２。", "zh") == ["用", "USB", "端", "子", "１２", "。"]


def test_chinese_flags_show_words_determiners_and_signs():
    text = "所述覆盖绝缘层12"
    assert slices(text, "zh", WORD_START) == ["所", "覆", "绝", "12"]
    assert slices(text, "zh", FUNCTION) == ["所", "述"]
    assert slices(text, "zh", NOUN) == list("覆盖绝缘层")
    assert slices(text, "zh", SIGN) == ["12"]


@pytest.mark.parametrize(
    ("language", "text", "signs"),
    [
        ("ja", "軸受１２ａと距離Ｌ１は５ｍｍで、電極３個を持つ", ["１２", "ａ", "Ｌ", "１"]),
        ("ja", "6 つの値", []),
        ("zh", "轴承(12)的厚度5mm", ["12"]),
        ("en", "the frames (3,4a) have a width 5 mm", ["3", ",", "4a"]),
        ("de", "das Gehäuse (12') ist 0,5 mm dick", ["12'"]),
    ],
)
def test_a_sign_is_told_from_a_quantity(language, text, signs):
    assert slices(text, language, SIGN) == signs


def test_european_words_are_folded_to_lemmas():
    assert folded("The bearings supported frames", "en") == ["the", "bearing", "support", "frame"]
    assert folded("beweglichen Antriebsrädern", "de") == ["beweglich", "antriebsrad"]
    assert slices("l’arbre d'entraînement", "fr") == ["l’", "arbre", "d'", "entraînement"]


def test_a_language_without_a_module_is_refused_by_name():
    with pytest.raises(UnsupportedLanguage, match="'ko'"):
        tokenise(["기판"], "ko")


def test_threads_get_the_same_tokens_as_one_alone():
    batches = [[f"第{n}の半導体基板上にゲート電極を形成する。" * n] * 50 for n in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda texts: tokenise(texts, "ja").ends.tolist(), batches))
    assert together == [tokenise(texts, "ja").ends.tolist() for texts in batches]


_WORDS = "前記 基板 巻き を 該 ｹ ﾞ ー 所述 驱动 的 𠮷 😀 12 3D a - ' . , ( ) _ the frames Rahmen de l' é"
_PIECES = [*_WORDS.split(), " ", "\n", "\0"]
_TEXTS = st.lists(st.text(max_size=8) | st.lists(st.sampled_from(_PIECES), max_size=12).map("".join), max_size=4)


@pytest.mark.parametrize("language", MINED_LANGUAGES)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts=_TEXTS)
def test_any_texts_give_the_same_ordered_tokens_and_terms_together_as_apart(language, texts):
    known = ["基板を", "the frames", "驱动的"]
    tokens = tokenise(texts, language)
    terms = find_terms(texts, tokens, language, known)
    assert len(tokens.offsets) == len(texts) + 1
    assert np.all(terms.firsts[1:] >= terms.lasts[:-1])
    forms = []
    for text, first, last in zip(texts, tokens.offsets, tokens.offsets[1:], strict=False):
        alone = tokenise([text], language)
        assert np.array_equal(alone.starts, tokens.starts[first:last])
        assert np.array_equal(alone.flags, tokens.flags[first:last])
        edges = [0, *np.column_stack([alone.starts, alone.ends]).ravel(), len(text)]
        assert edges == sorted(edges)
        assert sum(map(str.isalnum, text)) == sum(map(str.isalnum, "".join(slices(text, language))))
        found = find_terms([text], alone, language, known)
        forms += [found.forms[form] for form in found.form_ids]
    assert forms == [terms.forms[form] for form in terms.form_ids]
