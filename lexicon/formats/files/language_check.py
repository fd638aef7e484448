"""Notices a document that is plainly not in the language it was given for, as when two files are swapped."""

import re
from collections.abc import Iterable

from extraction.languages import MINED_LANGUAGES, base_language
from lexicon.formats.files.inputs import Input

_SCRIPTS = [re.compile(f"[{letters}]+") for letters in ("ぁ-ゖァ-ヺｦ-ﾝ", "\u3400-\u9fff", "A-Za-z")]
# Less than this may be a title or a list of names, which say little about a language.
_ENOUGH_LETTERS = 100


def refuse_other_language(file: Input, paragraphs: Iterable[str], language: str) -> None:
    base = base_language(language)
    if base not in MINED_LANGUAGES:
        return
    text = "\n".join(paragraphs)
    kana, han, latin = (sum(map(len, script.findall(text))) for script in _SCRIPTS)
    if base in ("ja", "zh") and latin >= _ENOUGH_LETTERS and not kana + han:
        found = "in Latin letters"
    elif kana + han < _ENOUGH_LETTERS or (base not in ("ja", "zh") and latin > kana + han):
        return
    elif base != "ja" and kana > han * 0.4:  # Even claims, which are dense with kanji, have more.
        found = "Japanese"
    elif base != "zh" and kana < han * 0.02 and "。" in text:
        found = "Chinese"
    else:
        return
    file.refuse(f"it was given as {language}, but its text is {found}; check the languages and the order of the files")
