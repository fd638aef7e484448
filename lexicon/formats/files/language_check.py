"""The language of running text, as far as its script and its commonest words show it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from extraction.languages import MINED_LANGUAGES, base_language
from lexicon.formats.files.inputs import Input
from lexicon.messages import message

_SCRIPTS = [re.compile(f"[{letters}]+") for letters in ("ぁ-ゖァ-ヺｦ-ﾝ", "\u3400-\u9fff", "A-Za-z")]
# Less than this may be a title or a list of names, which say little about a language.
_ENOUGH_LETTERS = 100
_COMMON_WORDS = {
    "en": "the and of is are with which to for that by from this wherein",
    "de": "der die das und ist mit ein eine einer einem von zu wird den dem nach wobei",
    "fr": "le les et est une du dans pour qui avec sur au par selon",
    "es": "el los las y una del con para por según está",
}
_LANGUAGE_OF_WORD = {word: code for code, words in _COMMON_WORDS.items() for word in words.split()}


def likely_language(text: str) -> str | None:
    """One of the mined languages, or None if the text does not show which. Japanese with no kana passes for zh."""
    kana, han, latin = (sum(map(len, script.findall(text))) for script in _SCRIPTS)
    if (kana + han) * 3 > latin:
        return "ja" if kana > han * 0.05 else "zh"
    words = re.findall(r"[^\W\d_]+", text.lower())
    counts = Counter(filter(None, map(_LANGUAGE_OF_WORD.get, words)))
    return next((code for code, count in counts.items() if count > max(counts.total() * 0.7, len(words) * 0.05)), None)


def refuse_other_language(file: Input, paragraphs: Iterable[str], language: str) -> None:
    """Notices text that is plainly not in the language it was given for, as when two files are swapped."""
    base = base_language(language)
    if base not in MINED_LANGUAGES:
        return
    text = "\n".join(paragraphs)
    kana, han, latin = (sum(map(len, script.findall(text))) for script in _SCRIPTS)
    if base in ("ja", "zh") and latin >= _ENOUGH_LETTERS and not kana + han:
        found = message("in Latin letters")
    elif kana + han < _ENOUGH_LETTERS or (base not in ("ja", "zh") and latin > kana + han):
        return
    elif base != "ja" and kana > han * 0.4:  # Even claims, which are dense with kanji, have more.
        found = message("Japanese")
    elif base != "zh" and kana < han * 0.02 and "。" in text:
        found = message("Chinese")
    else:
        return
    file.refuse(
        message(
            "it was given as %(language)s, but its text is %(found)s; check the languages and the order of the files",
            language=language,
            found=found,
        )
    )


def refuse_swapped_columns(file: Input, columns: Mapping[str, Iterable[str]]) -> None:
    """Columns headed `source` and `target` take the languages given, which may be the other way round."""
    given = [base_language(language) for language in columns]
    if len(given) == len(set(given)) == 2:
        found = [likely_language("\n".join(text[:300] for text in texts)) for texts in columns.values()]
        if found == given[::-1]:
            file.refuse(
                message(
                    "its column for %(first)s holds %(in_first)s and its column for %(second)s holds %(in_second)s; "
                    "head each column with its language",
                    first=given[0],
                    in_first=found[0],
                    second=given[1],
                    in_second=found[1],
                )
            )
