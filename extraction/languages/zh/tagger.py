"""Chinese: a token is a character. jieba's words and parts of speech, corrected by rules, give the flags.

Tags, besides those of `latin`: n noun, h noun that usually ends a term, g one that any verb can name, z suffix, y
one that cannot stand alone, s other noun of one character, w verb that often names things, v other verb, r verb
that seldom does, u verb with a complement, i verb of one character, V verb that is never part of a term, W verb
that its place shows to be a noun, a adjective, p 可, f word of position, m numeral, c measure word, k measure word
that forms terms, q measure word that never begins a term, D determiner, O 第, e 的, T 时, b word that often comes
before a verb, B word that always does, G one that also follows a verb, C word that comes after one, P preposition,
R one whose phrase may end at a comma, o one that also ends nouns, A conjunction, x the rest.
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
from extraction.languages.folding import simplified, symbol_key
from extraction.languages.zh.words import COMPOUNDS, TAGS
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, VERB, WORD_START, Tokens

_BY_JIEBA = {
    **dict.fromkeys(("v", "vd", "vg", "vi", "vq"), "v"),
    **dict.fromkeys(("a", "ad", "ag", "b", "h", "z", "t"), "a"),
    **dict.fromkeys(("f", "s"), "f"),
    **dict.fromkeys(("r", "rr", "rz", "c", "e", "y", "u", "ud", "ug", "uj", "ul", "uv", "uz", "i"), "x"),
    **{"vn": "w", "d": "B", "df": "B", "p": "P", "m": "m", "mq": "D", "q": "c"},
}
_SUFFIXES = "器机仪件部层板体物率性值量剂区符口孔槽轴点线面端框栏表码键名度法图池腔室膜片管杆座"
# Characters that are nouns at the end of a compound, though jieba has some of them as verbs or measure words.
_NOUN_ENDINGS = (
    _SUFFIXES
    + "站例串集包库流波环阀泵盘架臂头盖套筒圈柱销钉簧网箱罐炉场源域链路脚酸酯醇酶胺烷烯剂油液角差力式型头帧锁轮"
)
_SUBSTANCE = re.compile("(?<![像元要因色])素$|酶$|蛋白$|双酚$").search
_HEAD = re.compile("(?:[器机仪件部层板体]|装置|单元|模块|系统|电路|机构|设备|方法|函数|对象|程序|结构)$").search
_COUNTED = re.compile(
    "第.*|[一二两三四五六七八九十几多每各这那某同前后上下另]+[个种些条项张份者类组]|.?一[行列例段部方].?.?"
).fullmatch
_DEGREE = re.compile(".[维次级相元极阶轴重层]|.+进制").fullmatch
_NUMERAL = re.compile("[〇零一二两三四五六七八九十百千万亿几]+").fullmatch
_PHRASE = re.compile(
    "[而了的也是这那么]|如此|所[述示]|[说表]明$|[下起过]来$|.之|^本(?:发明|申请|公开|文|领域|实)"
).search
_QUANTIFYING = "一两几数大绝极好另若很许其任每哪同不"
_COMPLEMENT = re.compile(".+[于到至为有出入了着]").fullmatch
_LABEL = re.compile(r"[^\W\d]{2}|[A-Z][A-Za-z]{2}|[A-Z]{3}[a-z]")
# jieba joins these to the next word in some places and not in others. Spaces make it the same everywhere.
_DETERMINER = re.compile(
    "所述|各自|只读(?!取)|或(?=非(?!门))|该(?<![应活]该)|第[一二三四五六七八九十]+|本(?:发明|申请|公开|实用新型|实施例|领域)"
)
_CHEMICAL_INITIALS = [
    *map(ord, "甲乙丙丁戊己庚辛壬癸二三四五六十双异叔环苯苄萘氟氯溴碘羟氨胺硝氰羧磷硫磺巯氧脱吡嘧咪哌噻呋吲喹烯酮醇")
]
_VERB_ENDINGS = [ord(character) for character in "于於至到为為给給了着著自"]

_PART = "nhszwWvafLUlI"
_NAMED = r"[nhszwva]{0,8}(?:h|\(?Z)"  # The rest of a compound that plainly names a thing.
_SUBJECT = rf"[{_PART}]{{0,12}}+(?:\(?Z+\)?)?[VB]"  # The rest of a compound that a predicate follows.
_OBJECT = rf"(?=[nwWa][{_PART}]{{0,8}}+(?<!h)[,!G])"  # A compound that ends its clause.
_RULES = [
    rule(r"O ?(?:[dm]+|l(?:[+-]d)?) ?[cq]?|l(?<![nhgszLUKl]l)(?:[+-]d)?[cq](?=[nhgwv])", "D"),
    rule(r"[Vruvi](?=y)", "w"),  # 促进性
    rule(r"y", "z"),
    rule(r"r(?=[wv]?[gzs])|r(?<=[Dea]r)(?=[nhwv])|r(?<=[nhsz]r)(?=[&\nVe]|[nh]\(?d)", "v"),  # 确定单元, 所述选择信号
    rule(r"g", "h"),
    rule(r"[dm](?<![nhszLUKlI]d) ?k(?= ?[nhszwv])", "n"),  # 三维图像
    rule(r"[nhszwv](o)(?=[e,&!)A\nV])", "z"),  # A preposition needs an object: 键值对.
    rule(r"o", "P"),
    rule(r"[uT](?=[zh])", "w"),  # 排出部, 时区
    rule(r"p(?<=[nhszd)]p)(?=[wvr][nhwaD])", "B"),  # 装置可控制电机
    rule(r"p[wvri]?", "a"),
    rule(r"[ur]", "V"),
    rule(r"[si](?<![nh][si])i(?=C)", "V"),  # A word that jieba lacks falls apart into characters: 耦|接|至,
    rule(r"[nhs](ii+)(?![nhw])", "s"),  # 伊索|拉|定,
    rule(r"s(?<![nhszwva]s)(i)(?![CD])", "s"),  # 线|串.
    rule(r"i", "v"),
    rule(r"q(?<![nhszwvadmlK]q)(?<![dm] q)(?=[nhwva])", "D"),
    rule(r"q", "c"),
    rule(r"c(?<![dmlK]c)(?<![dm] c)", "s"),
    rule(r"v(?<![nhszwDe]v)(?=[lK][^nhszwv])", "V"),
    *latin.name_and_sign_rules(noun="nhsz", counter="c"),
    rule(r"[dm][dm.,]{0,12} ?c", "D"),
    rule(r"[ck]", "s"),
    rule(r"m(?=[nhszw])", "a"),
    rule(rf"f+(?![{_PART}])|f(?<=[ZQ)]f)", "b"),
    rule(r"[nhszLUI] ?(f)(?=v|[nhw][nhw]|w[^nhsz])", "b"),
    # A verb is a noun where it ends an item of a list, a subject, or an object that ends its clause.
    rule(r"&[nhszwva]{0,6}[nhsz]([wv])(?=[&A]|\)?[,!\n])", "W"),
    rule(r"[(VeA][nhszwva]{0,6}[nsz]([wv])(?=&|\)?[,!\n])", "W"),
    rule(r"[nsz]([wv])(?=V)", "W"),
    # It is a predicate before an object or a complement, and after an adverb or a whole noun phrase.
    rule(r"[vw](?<![De][vw])(?=[CDQGT]| ?[LUIl](?! ?[nhsz]*Z))", "V"),
    rule(r"[BGZ)] ?a?([vw])(?![sz])", "V"),
    rule(r"V[A/]+([vw])(?![szh])", "V"),  # 传递和/或接收信息
    rule(rf"b([vw])(?![szh]|{_SUBJECT})", "V"),
    rule(r"h(U)(?![nhszwvaLUlI ])", "Z"),  # 发光器件OLED
    # 控制器驱动车轮, but 传感器控制单元
    rule(rf"h([vw])(?![vw]?n?[hzs](?![nwv])|{_SUBJECT}|[nhszwva]{{0,4}}\(?Z)", "V"),
    rule(r"[nhsz]([vw])(?=a[nw])", "V"),
    # A clause needs a predicate: 从服务器接收位置信息。
    rule(rf"(?:P[{_PART}DeZ]{{0,12}}?[nhszU]|,D?(?:[nhsz]{{1,4}})?)([vw]){_OBJECT}", "V"),
    rule(rf"[PR][{_PART}DeZQA&x ]{{0,20}}?[nhszLUI] ?[vw]?([vw])(?![nhszwWvaLUlIB])", "V"),  # 与电极连接
    rule(rf"[nhszLUI] ?(v+(?![{_PART}\n])|w(?=e))", "V"),
    rule(rf"v(?<![DeaVPRnsz]v)(?=[nwWva])(?!{_NAMED}|{_SUBJECT})", "V"),
    rule(r"[aw](l)(?![nhsz])", "j"),
    rule(rf"[af]+(?![{_PART}]| [LUI])", "j"),
    rule(rf"[wv](?<![{_PART}De][wv])(?<![LUIl] [wv])(?![{_PART}])", "V"),
    rule(r"[nhsz] ([LlI](?: ?[LlI])*+)(?! ?[nhszwvaU])", "Z"),  # In 函数 open the name serves as a sign.
]
_FLAGS = flag_table(
    {**latin.FLAGS, "nhsz": NOUN, "wWv": NOUN | VERB, "af": NOUN | MODIFIER, "V": VERB, "j": MODIFIER, "m": NUMBER},
    default=FUNCTION,
)

for _word in (*COMPOUNDS, *TAGS):
    if _word in COMPOUNDS or (len(_word) > 1 and not rjieba.has_word(_word)):
        rjieba.add_word(_word, None, "n")

key = symbol_key
breaks = unspaced.breaks
recased = unspaced.recased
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
    if parts := {word: _parts(word) for word in set(words) if len(word) > 2 and len(_parts(word)) > 1}:
        words = [part for word in words for part in parts.get(word, (word,))]
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    begins[np.flatnonzero(is_han)[np.cumsum(lengths) - lengths]] = True
    pieces = characters.cut(begins)
    tags = pieces.by_type(_tag)
    # 1-丁醇 is a name, and 1-机体 an item in a list of signs.
    following = characters.codes[pieces.ends]
    after_number = np.roll(tags, 1) == ord("d")
    tags[(tags == ord("-")) & after_number & is_han[pieces.ends] & ~np.isin(following, _CHEMICAL_INITIALS)] = ord("!")
    able, verbs = tags == ord("p"), np.isin(tags, list(b"wvri"))
    tags = apply_rules(pieces, tags, _RULES)
    flags = _FLAGS[tags][np.cumsum(begins[tokens.starts]) - 1]
    # 可 and its verb are one adjective, so no phrase begins between them: 可选参数.
    begins[pieces.starts[verbs & np.roll(able & (tags == ord("a")), 1)]] = False
    starts_word = begins[tokens.starts]
    # A verb may end in its preposition: 位于, 作为.
    flags[(flags == VERB) & np.isin(characters.codes[tokens.starts], _VERB_ENDINGS) & ~starts_word] = FUNCTION
    return tokens.as_tokens(symbol_key, flags | (starts_word * np.uint8(WORD_START)))


@lru_cache(maxsize=1 << 16)
def _parts(word: str) -> tuple[str, ...]:
    """jieba's dictionary has phrases that are no words: 发送至, 或硬件, 接收数据."""
    if word in TAGS or word in COMPOUNDS:
        return (word,)
    if word.startswith(("一个", "一种")) and len(word) == 3:
        return word[:2], word[2]
    if word[0] in "或及的将性" and rjieba.has_word(word[1:]):
        return word[0], *_parts(word[1:])
    if word[-1] in "至到于为给成" and len(word) == 3 and rjieba.has_word(word[:2]) and _tag(word[:2]) in "wvrV":
        return word[:2], word[2]
    if len(word) > 4 and TAGS.get(word[:2]) == "V" and rjieba.has_word(word[2:]):
        return word[:2], word[2:]
    halves = word[:2], word[2:]
    if len(word) != 4 or not all(map(rjieba.has_word, halves)):
        return (word,)
    is_phrase = any(TAGS.get(half, "n") in "rVDBGPRx" for half in halves) or _tag(halves[0]) in "wv"
    return halves if is_phrase or _tag(word) == "x" else (word,)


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
        if _SUBSTANCE(word):
            return "Y"
        return "z" if word in _NOUN_ENDINGS and tag != "c" else {"n": "s", "v": "i"}.get(tag, tag)
    if _DEGREE(word) and tag in "mc":
        return "a"
    if tag in "nc" or word[-1] in (_NOUN_ENDINGS if tag in "vf" else _SUFFIXES) or word in COMPOUNDS or _HEAD(word):
        return "h" if _HEAD(word) else "Y" if _SUBSTANCE(word) else "n"
    if tag in "xm" and _ends_in_noun(word):
        return "n"
    if tag == "v" and _forms_nouns(word):
        return "w"
    if tag == "v" and word[-1] == "于":
        return "V"
    return "u" if tag == "v" and _COMPLEMENT(word) else "x" if tag == "m" else tag


def _ends_in_noun(word: str) -> bool:
    """jieba has many technical words as idioms or numerals: 正多边形, 千分尺."""
    cuts = (cut for cut in range(1, len(word)) if rjieba.has_word(word[:cut]) and rjieba.has_word(word[cut:]))
    return len(word) > 2 and word[0] not in _QUANTIFYING and any(_tag(word[cut:]) in "nhszywc" for cut in cuts)


def _forms_nouns(verb: str) -> bool:
    """jieba gives a word one part of speech. A verb that it also has with a suffix (过滤器) can name things."""
    return any(rjieba.has_word(verb + suffix) for suffix in _SUFFIXES)
