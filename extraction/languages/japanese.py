"""Japanese: MeCab with IPAdic, and rules for what IPAdic gets wrong in technical text.

Tags, besides those of `latin`: n noun, h noun that takes する, s suffix, p prefix, a adjectival noun, y adjectival
ending, t noun of time, f word of position, m numeral, c counter, k counter that forms terms, v verb stem that can be a
noun, V other verb, S form of する, j adjective, A auxiliary, N な or に, o case particle, D determiner, O 第, x the rest.
"""

import re
import threading
from collections.abc import Sequence
from functools import lru_cache

import fugashi
import ipadic
import numpy as np
from numpy.typing import NDArray

from extraction.languages import latin, unspaced
from extraction.languages.characters import HAN, SPACE, Characters, decode
from extraction.languages.folding import HAN as HAN_RANGES
from extraction.languages.folding import japanese_key
from extraction.languages.tagging import apply_rules, flag_table, rule, word_tags
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, VERB, WORD_START, Tokens

# The tag for each of IPAdic's 69 part-of-speech ids.
_BY_POS_ID = "xxxnnxxxxx" "jjjoxxoxxx" "xxxooAxpDp" "pVVVxxhanx" "annnnnnnmx" "ssycxsssfx" "xxxfxxftx"  # fmt: skip
_WORDS = word_tags(
    {
        "D": """前記 上記 下記 当該 該 各 各種 各々 夫々 其々 上述 前述 後述 所定 複数 複数個 任意 同一 一対 両方 双方 一方 他方 多数
            少数 一連 既述 諸 御 ご お 約 計 如何 何ら 別々 個々 様々 種々 色々 前者 後者 所望 以上 以下 以外 以内 以降 以前 以後 未満""",
        "x": """場合 等 など 毎 ごと 同士 どうし 自体 自身 際 為 ため 通り どおり 共 とも 及び 及 又 又は 且つ 乃至 即ち 概ね 是非 故
            全て すべて 全部 多く 一部 今回 今後 今 今日 従来 近年 本来 実際 適宜 随時 順次 予め 別途 再度 一度 一旦 通常 単に 当然
            程度 同様 次第 たち 達 ら さん 氏 目 め 番目 いずれ 何れ それぞれ ほとんど 殆ど 以 旨 つ ヶ か所 必要 代わり かわり
            つもり まま ところ はず わけ 他 ほか あたり 当たり 当り 一切 最初 最後 現在 初め はじめ おかげ 付近 近傍 済""",
        "O": "第",
        "f": "内 外 上 下 中 間 時 前 後 用 向け 側 付き 済み",
        "y": "的 可能 自在 不能 不可能 不可 困難 容易",
        "k": "次 次元 進 進数 進法 軸 相 値 重 項 極 輪 価 分木 ビット バイト 端子 分割 乗",
        "V": """含み 有し 用い 応じ 基づき 基づい 従い より 対し 関し 備え 行い 行ない でき 出来 なり あり おり 使い 示し 除き 伴い 沿い
            介し 設け 得 得る 与え 比べ 限り 際し 経 見 来 い み 言い 述べ 生じ なし よる""",
        "S": "する し さ せ すれ しろ せよ す しよ",
        "N": "な に",
    }
)
_PREFIX_DETERMINERS = frozenset("本 同 両 当 他".split())
_STEM = re.compile(f"[{HAN_RANGES}].*[いきぎしちびみりえけげせてねべめれ]$|[ぁ-ゖ]{{2,}}[きぎしみりけげめれ]$").match
_ALL_HAN = re.compile(f"[{HAN_RANGES}]+$").match
_KATAKANA = re.compile("[ァ-ヺー]+$").match
# IPAdic joins these to the first character of the next word, as in 該気|液. A space keeps them apart.
_DETERMINER = re.compile(
    "該(?!当(?![接該]))|各(?![種々自国地社])|前記(?<![事直以]前記)|上記(?<![以向]上記)|第(?=[一二三四五六七八九十])"
)
_LONGEST_INPUT = 8192  # MeCab's time and memory grow faster than the length.

_PART = "nhspatkyLUlI"
_RULES = [
    rule(r"O ?[dm]+(?:[,~]d)*(?:k(?![nhs])|c)?", "D"),
    rule(r"[dm](?<![LUlI]d)[dm]* ?k(?=[nhsa])|m+k", "n"),  # 3次元画像, 二次電池
    *latin.name_and_sign_rules(noun="nhsk", counter="ck"),
    rule(r"[dm][dm.,]* ?[ck]s?", "Q"),
    rule(r"m+(?=[nhsa])", "p"),
    rule(r"[nhpa](m+)", "n"),
    rule(r"c", "s"),
    rule(r"v+(?=[nhskfa]|y[nh]|o)", "w"),  # 巻き取りローラ, 撓み量
    rule(r"[nhp](v+)(?![AVSxv])", "w"),  # ねじ止め
    rule(rf"f+(?![{_PART}wf])", "x"),  # 基板上に, but プロセス間通信
    rule(r"[ZQd)] ?([sf]+)", "x"),
    rule(rf"[hw](?<![{_PART}wf][hw])(?=S)", "V"),
    rule(rf"(?<![{_PART}wf])[{_PART}wf]*?(?:[ay](?=[NA])|y(?![{_PART}w]))", "j"),
    rule(rf"[stfp](?<![{_PART}wf][stfp])(?<![LUI] s)(?![{_PART}wf]| [LUI])", "x"),
    rule(rf"p(?![{_PART}wf]| [LUI])", "s"),
    rule(rf"t(?<![{_PART}wf]t)(?=hS)", "x"),
    rule(r"[nhs] ([LlI](?: ?[LlI])*+)(?! ?[nhswkpaU])", "Z"),  # In 関数 open the name serves as a sign.
]
_FLAGS = WORD_START | flag_table(
    {**latin.FLAGS, "nhskt": NOUN, "w": NOUN | VERB, "payf": NOUN | MODIFIER, "vV": VERB, "S": VERB | FUNCTION}
    | {"j": MODIFIER, "m": NUMBER},
    default=FUNCTION,
)
_local = threading.local()

key = japanese_key
breaks = unspaced.breaks
dictionary_form = unspaced.dictionary_form
is_term = unspaced.is_term


def tokenise(texts: Sequence[str]) -> Tokens:
    characters = Characters(texts)
    starts, pos_ids = _morphemes(characters)
    begins = characters.run_beginnings()
    begins[starts[characters.kinds[starts] >= HAN]] = True
    pieces = characters.cut(begins)
    pos_of_character = np.zeros(len(begins), np.uint8)
    pos_of_character[starts] = pos_ids
    readings = pieces.type_ids.astype(np.int64) * len(_BY_POS_ID) + pos_of_character[pieces.starts]
    tags = np.zeros(len(pieces.types) * len(_BY_POS_ID), np.uint8)
    tags[readings] = 1
    for reading in np.flatnonzero(tags).tolist():
        word, pos_id = divmod(reading, len(_BY_POS_ID))
        tags[reading] = ord(_tag(pieces.types[word], _BY_POS_ID[pos_id]))
    return pieces.as_tokens(japanese_key, _FLAGS[apply_rules(pieces, tags[readings], _RULES)])


def _morphemes(characters: Characters) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Where each of MeCab's morphemes starts, and its part-of-speech id."""
    if not hasattr(_local, "tagger"):  # A tagger has one lattice, so threads cannot share it.
        _local.tagger = fugashi.GenericTagger(f'{ipadic.MECAB_ARGS} -F "%pl %h " -U "%pl %h " -E " "')
    parse = _local.tagger.parse
    lines = _DETERMINER.sub(r"\g<0> ", decode(characters.codes)).split("\n")
    parsed = " ".join(
        parse(line[start : start + _LONGEST_INPUT]) for line in lines for start in range(0, len(line), _LONGEST_INPUT)
    )
    sizes, pos_ids = np.fromstring(parsed.strip(), np.int32, sep=" ").reshape(-1, 2).T
    # MeCab counts in bytes of UTF-8 and drops spaces.
    places = np.flatnonzero(characters.kinds != SPACE)
    codes = characters.codes[places]
    widths = np.uint8(1) + (codes > 0x7F) + (codes > 0x7FF) + (codes > 0xFFFF)
    return np.repeat(places, widths)[np.cumsum(sizes) - sizes], pos_ids


@lru_cache(maxsize=1 << 17)
def _tag(word: str, tag: str) -> str:
    if word == "・":
        return "!"
    if not ("ぁ" <= word[0] <= "\u9fff" or _ALL_HAN(word[0])):
        return latin.latin_tag(word)
    if word in _WORDS:
        return _WORDS[word]
    if word in _PREFIX_DETERMINERS and tag == "p":
        return "D"
    if _KATAKANA(word):
        return tag if tag in "hac" else "n"
    if tag in "Vj" and _ALL_HAN(word):
        return "v" if tag == "V" else "p"
    if tag == "V" and _STEM(word):
        return "v"
    if tag in "ft" and not _ALL_HAN(word):
        return "x"
    return tag
