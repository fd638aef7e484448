"""An invented Japanese-Chinese vocabulary of compounds, built from nouns that MeCab and jieba know.

Most pairings are arbitrary, so the text means nothing. It only has to cost the tokenisers and the aligner what real
text would.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import ipadic
import opencc
import rjieba

Pair = tuple[str, str]

_COGNATE_SHARE = 0.35
_INVENTED_SHARE = 0.2
_RIVAL_SHARE = 0.15
_NESTED_SHARE = 0.25
_TO_TRADITIONAL, _TO_SIMPLIFIED = opencc.OpenCC("jp2t"), opencc.OpenCC("t2s")
_KANA = "アイウエオカキクコサシスセソタチテトナニネノハフマミムメモラリルレロガグゲジズダデドバビブベボパピプペポ"
_SOUNDS = "阿埃奥巴贝波达德迪恩菲弗格哈赫基吉卡科克拉莱雷林鲁伦罗洛马梅米莫姆纳尼诺帕佩普萨塞森斯索塔泰特托瓦维沃西辛亚"


def pairs_in(text: str) -> list[Pair]:
    return [(ja, zh) for ja, _, zh in (entry.partition("/") for entry in text.split())]


_HEADS = pairs_in("""装置/装置 部/部 層/层 回路/电路 部材/构件 センサ/传感器 ユニット/单元 信号/信号 領域/区域 膜/膜
    システム/系统 データ/数据 機構/机构 素子/元件 モジュール/模块 材料/材料 電極/电极 基板/基板 情報/信息 樹脂/树脂
    モータ/电机 フィルタ/滤波器 バルブ/阀 レンズ/透镜 ローラ/辊 シャフト/轴 ケース/壳体 ポンプ/泵 スイッチ/开关""")


@dataclass(slots=True)
class Term:
    ja: str
    zh: str
    rival: str  # Another translation, or the same one.
    mentions: int = 0
    as_usual: int = 0
    as_rival: int = 0


class Vocabulary:
    """Coins terms. The more there are, the larger the stock of morphemes that new ones draw on."""

    def __init__(self, chance: random.Random) -> None:
        self.terms: list[Term] = []
        self.morphemes: list[Pair] = []
        self._chance = chance
        self._taken: set[str] = set()
        self._supply = _morphemes(chance)

    def coin(self) -> Term:
        while len(self.morphemes) < 200 + 25 * len(self.terms) ** 0.56:
            self.morphemes.append(next(self._supply))
        while True:
            sources, targets = zip(*self._parts(), strict=True)
            if (ja := "".join(sources)) not in self._taken:
                break
        zh = rival = "".join(targets)
        if self._chance.random() < _RIVAL_SHARE:
            rival = "".join([*targets[:-1], self._morpheme()[1]])
        self._taken.add(ja)
        self.terms.append(Term(ja, zh, rival))
        return self.terms[-1]

    def _parts(self) -> list[Pair]:
        draw = self._chance.random
        if self.terms and draw() < _NESTED_SHARE:
            inner = self.terms[int(len(self.terms) ** draw()) - 1]
            if len(inner.ja) < 10:
                return [self._morpheme(), (inner.ja, inner.zh)]
        modifiers = [self._morpheme() for _ in range(self._chance.choice((0, 1, 1, 1, 1, 2)))]
        return [*modifiers, self._chance.choice(_HEADS) if modifiers and draw() < 0.4 else self._morpheme()]

    def _morpheme(self) -> Pair:
        """By Zipf's law, flattened over the first twenty ranks."""
        return self.morphemes[int(20 * (1 + len(self.morphemes) / 20) ** self._chance.random()) - 20]


def _morphemes(chance: random.Random) -> Iterator[Pair]:
    """Cognates, unrelated dictionary words, and unknown words, which alone go on once the dictionaries run out."""
    cognates, japanese, chinese = (chance.sample(words, len(words)) for words in _dictionary_words())
    while True:
        kind = chance.random()
        if kind < _COGNATE_SHARE and cognates:
            ja = cognates.pop()
            yield ja, _in_chinese_characters(ja)
        elif kind < 1 - _INVENTED_SHARE and japanese and chinese:
            yield japanese.pop(), chinese.pop()
        else:
            yield "".join(chance.choices(_KANA, k=chance.randint(4, 6))), "".join(chance.choices(_SOUNDS, k=3))


@cache
def _dictionary_words() -> tuple[list[str], list[str], list[str]]:
    """Japanese nouns that Chinese has too, other Japanese nouns, and other Chinese nouns."""
    entries = Path(ipadic.DICDIR, "sys.dic").read_bytes().decode(errors="replace")
    nouns = sorted(set(re.findall(r"名詞,(?:一般|サ変接続),\*,\*,\*,\*,([一-龥]{2}|[ァ-ヴ][ァ-ヴー]{2,5}),", entries)))
    # jieba cannot list its words, so it is asked about each pair of the common characters, GB 2312's first level.
    codes = b"".join(bytes([row, cell]) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    common = codes[: 2 * 3755].decode("gb2312")
    words = (word for first in common for word in filter(rjieba.has_word, map(first.__add__, common)))
    chinese = {word for word in words if rjieba.tag(word, False)[0][1] in ("n", "vn", "nz")}
    written = {noun: _in_chinese_characters(noun) for noun in nouns}
    return (
        [noun for noun in nouns if written[noun] in chinese],
        [noun for noun in nouns if written[noun] not in chinese],
        sorted(chinese - set(written.values())),
    )


def _in_chinese_characters(word: str) -> str:
    return str(_TO_SIMPLIFIED.convert(_TO_TRADITIONAL.convert(word)))
