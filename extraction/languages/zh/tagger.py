"""Chinese: a token is a character. jieba's words and parts of speech, corrected by rules, give the flags.

Tags, besides those of `latin`: n noun, h noun that usually ends a term, z suffix, s other noun of one
character, w verb that often names things, u verb with a complement, v other verb, V verb that is never part
of a term, a adjective, f word of position, m numeral, c measure word, k measure word that forms terms, D
determiner, O 第, e 的, T 时, i verb of one character, q measure word that never begins a term, b word that
often comes before a verb, B word that always comes before a verb, C word that comes after one, P
preposition, x the rest.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import rjieba
from numpy.typing import NDArray

from extraction.languages.common import latin, unspaced
from extraction.languages.common.characters import HAN, Characters, decode, usual_characters
from extraction.languages.common.tagging import apply_rules, flag_table, rule
from extraction.languages.folding import compact_key, simplified
from extraction.languages.zh.words import TAGS
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, VERB, WORD_START, Tokens

_BY_JIEBA = {
    **dict.fromkeys(("v", "vd", "vg", "vi", "vq"), "v"),
    **dict.fromkeys(("a", "ad", "ag", "b", "h", "z"), "a"),
    **dict.fromkeys(("r", "rr", "rz", "c", "e", "y", "o", "u", "ud", "ug", "uj", "ul", "uv", "uz", "i"), "x"),
    **{"vn": "w", "d": "B", "df": "B", "p": "P", "m": "m", "mq": "D", "q": "c"},
}
_SUFFIXES = "器机仪件部层板体物率性值量剂区符口孔槽轴点线面端框栏表码键名度法图池腔室膜片管杆座"
_HEAD = re.compile(
    "(?:[器机仪件部层板体]|装置|单元|模块|系统|电路|机构|设备|方法|函数|对象|程序|结构|方式|方向)$"
).search
_COUNTED = re.compile(
    "第.*|[一二两三四五六七八九十几多每各这那某同前后上下另]+[个种些条项张份者类组]|.?一[行列例段部方].?.?"
).fullmatch
_DEGREE = re.compile(".[维次级相元极阶轴重层]|.+进制").fullmatch
_NUMERAL = re.compile("[〇零一二两三四五六七八九十百千万亿几]+").fullmatch
_PHRASE = re.compile(
    "[而了的也是这那么]|如此|所[述示]|[说表]明$|[下起过]来$|.之|^本(?:发明|申请|公开|文|领域|实)"
).search
_COMPLEMENT = re.compile(".+[于到至为有出入了着]").fullmatch
_LABEL = re.compile(r"[^\W\d]{2}|[A-Z][A-Za-z]{2}|[A-Z]{3}[a-z]")
# jieba joins these to the next word in some places and not in others. Spaces make it the same everywhere.
_DETERMINER = re.compile("所述|该(?<![应活]该)|第[一二三四五六七八九十]+|本(?:发明|申请|公开|实用新型|实施例|领域)")

_PART = "nhszwvafLUlI"
_NAMED = r"[nhszwva]{0,8}(?:[hz]|\(?Z)"  # The rest of a compound that plainly names a thing.
_RULES = [
    rule(r"O ?(?:[dm]+|l(?:[+-]d)?) ?[cq]?|l(?<![nhszLUKl]l)(?:[+-]d)?[cq](?=[nhwv])", "D"),
    rule(r"[dm](?<![nhszLUKlI]d) ?k(?= ?[nhszwv])", "n"),  # 三维图像
    rule(r"[uT](?=[zh])", "w"),  # 排出部, 时区
    rule(r"u", "V"),
    rule(r"[nhs](ii+)(?![nhw])", "s"),  # A name that jieba lacks falls apart into characters: 伊索|拉|定.
    rule(r"i", "v"),
    rule(r"q(?<![nhszwvadmlK]q)(?<![dm] q)(?=[nhwva])", "D"),
    rule(r"q", "c"),
    rule(r"c(?<![dmlK]c)(?<![dm] c)", "s"),
    rule(r"v(?<![nhszwDe]v)(?=[lK][^nhszwv])", "V"),
    *latin.name_and_sign_rules(noun="nhsz", counter="c"),
    rule(r"[dm][dm.,]{0,12} ?c", "D"),
    rule(r"[ck]", "s"),
    rule(r"m(?=[nhszw])", "a"),
    rule(rf"f+(?![{_PART}])|f(?<=[ZQ)]f)", "x"),
    rule(r"[nhszLUI] ?(f)(?=v|[nhw][nhw]|w[^nhsz])", "x"),
    # A verb is a predicate before an object or a complement, and after an adverb or a whole noun phrase.
    rule(r"[vw](?<![De][vw])(?=[CDQ]| ?[LUIl](?! ?[nhsz]*Z))", "V"),
    rule(r"[BZ)] ?a?([vw])(?![sz])", "V"),
    rule(rf"b(w)(?![sz]|{_NAMED})", "V"),
    rule(r"h(U)(?![nhszwvaLUlI ])", "Z"),  # 发光器件OLED
    rule(rf"h([vw]+)(?!{_NAMED})", "V"),  # 控制器驱动电机, but 传感器控制单元
    rule(rf"P[{_PART}DeZQx ]{{0,20}}?[nhszLUI] ?([vw]+)(?![nhszwvaLUlI])", "V"),  # 与电极连接
    rule(rf"[nhszLUI] ?(v+(?![{_PART}])|w(?=e))", "V"),
    rule(rf"v(?<![Dea]v)(?=[nwva])(?!{_NAMED})", "V"),
    rule(r"[aw](l)(?![nhsz])", "x"),
    rule(rf"[af]+(?![{_PART}]| [LUI])", "j"),
    rule(rf"[wv](?<![{_PART}De][wv])(?<![LUIl] [wv])(?![{_PART}])", "V"),
    rule(r"[nhsz] ([LlI](?: ?[LlI])*+)(?! ?[nhszwvaU])", "Z"),  # In 函数 open the name serves as a sign.
]
_FLAGS = flag_table(
    {**latin.FLAGS, "nhsz": NOUN, "wv": NOUN | VERB, "af": NOUN | MODIFIER, "V": VERB, "j": MODIFIER, "m": NUMBER},
    default=FUNCTION,
)

key = compact_key
breaks = unspaced.breaks
dictionary_form = unspaced.dictionary_form
is_term = unspaced.is_term


def tokenise(texts: Sequence[str]) -> Tokens:
    characters = Characters(texts)
    is_han = characters.kinds >= HAN
    begins = characters.run_beginnings()
    tokens = characters.cut(begins | is_han)

    # jieba sees the Han characters alone. Its model for unknown words is off, as it glues particles to nouns.
    han_runs = decode(_for_jieba().take(characters.codes[is_han | np.roll(is_han, 1)], mode="clip"))
    words = " ".join(rjieba.cut(_DETERMINER.sub(r" \g<0> ", han_runs), False)).split()
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    begins[np.flatnonzero(is_han)[np.cumsum(lengths) - lengths]] = True
    pieces = characters.cut(begins)
    word_flags = _FLAGS[apply_rules(pieces, pieces.by_type(_tag), _RULES)]
    starts_word = begins[tokens.starts]
    return tokens.as_tokens(compact_key, word_flags[np.cumsum(starts_word) - 1] | (starts_word * np.uint8(WORD_START)))


@cache
def _for_jieba() -> NDArray[np.uint32]:
    """For each character, a simplified one if it is Han or kana, or else a space. Rare ones share the last place."""
    table = np.full(0x20001, ord(" "), np.uint32)
    codes, kinds = usual_characters()
    kept = np.flatnonzero(kinds >= HAN)
    table[kept] = np.frombuffer(simplified(decode(codes[kept])).encode("utf-32-le"), np.uint32)
    table[-1] = 0x20000
    return table


@lru_cache(maxsize=1 << 17)
def _tag(written: str) -> str:
    word = simplified(written)
    if word in TAGS:
        return TAGS[word]
    if word[0] < "ぁ" or not word[0].isalpha():
        return "m" if word == "〇" else latin.latin_tag(word, _LABEL)
    if _COUNTED(word):
        return "D"
    if _NUMERAL(word):
        return "m"
    if len(word) > 2 and _PHRASE(word):
        return "x"
    tag = _BY_JIEBA.get(rjieba.tag(word, False)[0][1], "n")
    if len(word) == 1:
        return "z" if word in _SUFFIXES and tag != "c" else {"n": "s", "v": "i"}.get(tag, tag)
    if _DEGREE(word) and tag in "mc":
        return "a"
    if tag in "nc" or word[-1] in _SUFFIXES:
        return "h" if _HEAD(word) else "n"
    if tag == "v" and _forms_nouns(word):
        return "w"
    return "u" if tag == "v" and _COMPLEMENT(word) else "x" if tag == "m" else tag


def _forms_nouns(verb: str) -> bool:
    """jieba gives a word one part of speech. A verb that it also has with a suffix (过滤器) can name things."""
    return any(rjieba.has_word(verb + suffix) for suffix in _SUFFIXES)
