"""Signs that text was decoded wrongly, or lost characters when it was saved."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice

from extraction.languages import base_language
from lexicon.formats.files.inputs import Input
from lexicon.messages import message

LATIN_LANGUAGES = {"en", "de", "fr", "es", "it", "pt", "nl"}
NOT_JAPANESE_OR_CHINESE = re.compile("[\u0400-\u06ff\u0e00-\u0e7f가-힣]|(?:[\u00a1-\u024fˆ˜–-›].?){2}")
# A question mark that ends a question is the only one that a term has.
LOST = re.compile(r"\ufffd|\?(?=\S)|(?:^|[\s?]|[^\x00-\x7fか吗呢嗎à-ÿ])\?|\?\s+[a-z\u2e80-\uffef]")
# Control characters, UTF-8 read as Windows-1252, and an accented letter read as part of another script.
GARBLED = re.compile("[\x80-\x9f]|[ÃÂ][\xa0-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|â€")
STRAY = re.compile("[a-z][\u0400-\u04ff\u3400-\u9fffｦ-ﾟ\ue000-\uf8ff]{1,2}[a-z]")
# Half-width kana where no word has them.
NOISE = re.compile("[｡｢｣､\ue000-\uf8ff]|(?<![ｦ-ﾟ])[ｧ-ｰﾞﾟ]|[^ｳｶ-ﾄﾊ-ﾎ]ﾞ|[^ﾊ-ﾎ]ﾟ|[^ｷｼﾁﾃﾆﾋﾌﾐﾘﾞﾟ][ｬ-ｮ]|ｦ|(?<![ｦ-ﾟ])[ｦ-ﾝ](?![ｦ-ﾟ])")

SEGMENTS_JUDGED = 200
_CHARACTERS_JUDGED = 300
_JAPANESE_ENCODINGS = ("cp932", "shift_jis", "euc_j")
_NOT_USED_FOR = {"ja": ("big5", "cp1252", "iso8859"), "zh": ("euc_j", "cp1252", "iso8859")}
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_KANA_OR_HAN = re.compile("[ぁ-ゖァ-ヺ\u3400-\u9fffｦ-ﾝ]")
_HAN_PAIR = re.compile("(?=([\u3400-\u9fff]{2}))")
# Unlike a term, running text has questions in any wording, and web addresses.
_TRUE_MARK = re.compile(r"""(?<=[^?])\?(?=[\s"'”」)]|$)|(?<=[か吗呢嗎么麼])\?|://\S+""")
# Of neighbouring Han characters, about half are a word in real text, and one pair in a hundred in mojibake.
# Each is the fewest pairs that are judged, and the share of them that has to be words.
_WORDS_IF_DETECTED = 1, 0.2
_WORDS_IF_KNOWN = 30, 0.1


def refuse_misread(file: Input, segments: Iterable[str], language: str) -> None:
    """Judges the first segments of a text file in one language together, since any one may be unusual."""
    texts = [text[:_CHARACTERS_JUDGED] for text in islice(filter(None, map(str.strip, segments)), SEGMENTS_JUDGED)]
    if found := _with_lost_characters(file, texts, base_language(language)):
        file.refuse(
            message(
                "read in the encoding %(encoding)s, its text in %(language)s has lost characters (“%(sample)s”); "
                "save it again from its original as UTF-8, or check --encoding",
                encoding=file.text_encoding,
                language=language,
                sample=found[0][:30],
            )
        )
    if found := _garbled(file, [text for text in texts if not text.isascii()], base_language(language)):
        file.refuse(
            message(
                "read in the encoding %(encoding)s, its text in %(language)s is garbled (“%(sample)s”); name its "
                "encoding with --encoding, or save it as UTF-8",
                encoding=file.text_encoding,
                language=language,
                sample=found[0][:30],
            )
        )


def _with_lost_characters(file: Input, texts: list[str], language: str) -> list[str]:
    """Where the encoding lacks characters, a question mark is likelier to stand for one."""
    is_complete = file.text_encoding.startswith(("utf", "gb18030"))
    if language == "zh" and file.text_encoding.startswith(_JAPANESE_ENCODINGS):
        return _showing(texts, lambda text: "?" in text, 0.02)
    return _showing(texts, lambda text: LOST.search(_TRUE_MARK.sub("", text)), 0.34 if is_complete else 0.1)


def _garbled(file: Input, texts: list[str], language: str) -> list[str]:
    if found := _showing(texts, GARBLED.search, 0.5):
        return found
    is_utf8 = file.text_encoding.startswith("utf-8")
    if language in LATIN_LANGUAGES:
        return [] if is_utf8 else _showing(texts, STRAY.search, 0.5)
    if language not in ("ja", "zh"):
        return []
    if not file.encoding and file.text_encoding.startswith(_NOT_USED_FOR[language]):
        return texts
    if not any(map(_KANA_OR_HAN.search, texts)):
        return _showing(texts, NOT_JAPANESE_OR_CHINESE.search, 0.5)
    if is_utf8:
        return []
    if not any(map(_KANA.search, texts)):
        if found := _showing(texts, NOISE.search, 0.34):
            return found
    elif file.text_encoding == "cp932":  # No other encoding has common characters where this one has kana.
        return []
    # A few rare terms may be in no word list, so naming the encoding has to settle a short text.
    is_known = file.encoding or file.text_encoding in ("utf-16", "utf-32")
    return texts if _has_no_words(texts, *(_WORDS_IF_KNOWN if is_known else _WORDS_IF_DETECTED)) else []


def _showing(texts: list[str], sign: Callable[[str], object], share: float) -> list[str]:
    found = list(filter(sign, texts))
    return found if len(found) > share * len(texts) else []


def _has_no_words(texts: list[str], least_pairs: int, share: float) -> bool:
    """EUC-JP and GB 18030 put their common characters on the same bytes, so only the words show a confusion."""
    pairs = _HAN_PAIR.findall("\n".join(texts))
    return len(pairs) >= least_pairs and all(
        sum(pair in _two_character_words(size) for pair in pairs) < len(pairs) * share
        for size in ("small", "large")  # The large lists are slow to load, and seldom needed.
    )


@cache
def _two_character_words(size: str) -> frozenset[str]:
    """Of both languages, which between them have most words of traditional Chinese too."""
    from wordfreq import iter_wordlist

    return frozenset(word for language in ("ja", "zh") for word in iter_wordlist(language, size) if len(word) == 2)
