"""Japanese: MeCab with IPAdic, and rules for what IPAdic gets wrong in technical text.

Tags, besides those of `latin`: n noun, h noun that takes する, s suffix, p prefix, a adjectival noun, y
adjectival ending, t noun of time, f word of position, m numeral, c counter, k counter that forms terms, v
verb stem that can be a noun, V other verb, S form of する, R verb that may end a longer one, j adjective, z
the さ of 厚さ, A auxiliary, N に, と or で, o other case particle, D determiner, O 第, i noun of one kanji, F f
that is a clause's head after a verb, W k that may end one, J 次, G counter of grades, u noun of one kanji or more that
forms terms with a number unless that is a sign, x the rest.
"""

import re
import threading
from collections.abc import Sequence
from functools import lru_cache

import fugashi
import ipadic
import numpy as np
from numpy.typing import NDArray

from extraction.languages.common import latin, unspaced
from extraction.languages.common.characters import HAN, SPACE, Characters, decode
from extraction.languages.common.tagging import apply_rules, flag_table, rule
from extraction.languages.common.wordlists import word_tags
from extraction.languages.folding import HAN as HAN_RANGES
from extraction.languages.folding import japanese_key
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, VERB, WORD_START, Tokens

# The tag for each of IPAdic's 69 part-of-speech ids.
_BY_POS_ID = "xxxnnxxxxx" "jjjoxxoxAx" "xxxooAxpDp" "pVVVxxhanx" "annnnnnnmx" "ssycxsssfx" "xxxfxxftx"  # fmt: skip
_WORDS = word_tags(
    {
        "D": """前記 上記 下記 当該 該 各 各種 各々 夫々 其々 上述 前述 後述 所定 複数個 任意 同一 一対 両方 双方 一方
            他方 多数 少数 一連 既述 諸 御 ご お 約 計 如何 何ら 別々 個々 様々 種々 色々 前者 後者 所望 以上 以下 以外
            以内 以降 以前 以後 未満""",
        "x": """場合 等 など 毎 ごと 同士 どうし 自体 自身 際 為 ため 通り どおり 共 とも 及び 及 又 又は 且つ 乃至 即ち
            概ね 是非 全て すべて 全部 多く 一部 今回 今後 今 今日 従来 近年 本来 実際 適宜 随時 順次 予め 別途 再度
            一度 一旦 単に 当然 故 否 程度 同様 次第 たち 達 ら さん 氏 目 め 番目 いずれ 何れ それぞれ ほとんど 殆ど 以
            旨 つ ヶ か所 代わり かわり つもり まま ところ はず わけ 他 ほか あたり 当たり 当り 一切 最初 最後 初め
            はじめ おかげ 付近 近傍 所謂 別個""",
        "t": "複数 特定 非常 通常 現在 既存 最新 固有 必要",
        "O": "第",
        "f": "内 外 上 下 中 前 後",
        "F": "間 時 用 向け 側 付き 済み 済",
        "p": "右 左",
        "y": "的 可能 自在 不能 不可能 不可 困難 容易",
        "Y": "タイプ クラス グレード",
        "X": "オフセット 座標 スケール 原点 解像度 倍率 サイズ",
        "*": "メタ チオ ポリ",
        "u": "桁 段 段階 層 線 芯 点 面 方向 成分 波長 色 液 系統 要素 員 ピン チャネル チャンネル ポート",
        "J": "次",
        "G": "級 族 種",
        "k": "進 軸 相 値 重 項 極 輪 価 ビット バイト 端子 分割 乗 サイクル ストローク 気筒 光子 インチ",
        "W": "次元 進数 進法 分木",
        "V": """含み 有し 用い 応じ 基づき 基づい 従い より 対し 関し 備え 行い 行ない なり あり おり 使い 示し 除き
            伴い 沿い 介し 設け 得 得る 与え 比べ 限り 際し 経 見 来 い 言い 述べ 生じ なし よる""",
        "S": "する し せ すれ しろ せよ す しよ でき できる 出来 出来る",
        "N": "に と で",
        "A": "な",
    }
)
_PREFIX_DETERMINERS = ("本", "同", "両")
_LABEL = re.compile(r"[^\W\d]{2}|[A-Z]{2}[a-z]")
_STEM = re.compile(f"[{HAN_RANGES}].*[いきぎしちびみりえけげせてねべめれ]$|[ぁ-ゖ]{{2,}}[きぎしみりけげめれ]$").match
_ALL_HAN = re.compile(f"[{HAN_RANGES}]+$").match
# The endings of the names of drugs, proteins and other substances that come in series: シクロスポリンA.
_SUBSTANCE = re.compile(
    "(?:[ポロラブクュ]リン|フィリン|マイシン|キシン|プシン|テンシン|[スクタ]チン|タミン|グロビン|キニン|テイン|ロイキン"
    "|..ーゼ|ノール|フェロン|ノーゲン|トクロム)$"
).search
_KATAKANA = re.compile("[ァ-ヺー]+$").match
# IPAdic joins these to the first character of the next word, as in 該気|液. A space keeps them apart.
_DETERMINER = re.compile(
    "該(?!当(?![接該]))|各(?![種々自国地社])|前記(?<![事直以]前記)|上記(?<![以向]上記)|第(?=[一二三四五六七八九十])"
)
# After a number IPAdic expects a counter, and reads 第1位|相差. It is shown brackets of the same size in bytes instead.
_ORDINAL = re.compile("第([0-9]{1,3})(?![0-9回番章節条項号版世つ個])")
_LONGEST_INPUT = 8192  # MeCab's time and memory grow faster than the length.

_PART = "nhiswpatkyfFLUlI"
_RULES = [
    rule(r"O?[dm]G(?=[nhi])", "n"),  # 第1級アミン
    rule(r"O ?[dm]+(?:[,&~]d)*(?:[JG]|c(?![nhis]))?", "D"),
    rule(r"[dm](?<![nhisuLUKlI.]d)u(?=[nhisuv])", "n"),  # 3桁区切り
    rule(r"[dm](?<![nhisuLUKlI]d)[dm.,]{0,12} ?(u)(?![nhisuv])", "c"),
    rule(r"u", "i"),
    rule(r"J", "k"),
    rule(r"G", "c"),
    rule(r"[dm](?<![LUKlI]d)[dm]{0,8} ?(?:W|k(?=[nhisa]))|m{1,8}c(?=[nis])", "n"),  # 3次元画像, 二次電池
    rule(r"W|[jpav]z|p(?<![nhis]p)f", "n"),  # 厚さ, 右上
    rule(rf"[iv](?<![{_PART}][iv])[isv]?(?=[SR])|z", "V"),  # IPAdic lacks many verbs of patents: 配|設する, 延|出する.
    rule(r"i", "n"),
    *latin.name_and_sign_rules(noun="nhsk", counter="ck"),
    rule(r"[dm][dm.,]{0,12} ?[ck]s?", "Q"),
    rule(r"m{1,8}(?=[nhsa])", "p"),
    rule(r"[nhpa](m+)", "n"),
    rule(r"c", "s"),
    rule(r"v+(?=[nhskfFa]|y[nh]|o)|vv(?=N)", "w"),  # 巻き取りローラ, 撓み量
    rule(r"[nhp](v+)(?![AVSRv])", "w"),  # ねじ止め
    rule(rf"[fF]+(?![{_PART}])|F(?:(?<=[AVSRvj]F)|(?<![{_PART}]F)(?=hS))", "x"),  # 基板上に, but プロセス間通信
    rule(r"[ZQd)] ?([sf]+)", "x"),
    rule(rf"[nhw](?<![{_PART}][nhw])(?=S)", "V"),
    rule(rf"[{_PART}](?<![{_PART}]{{2}})[{_PART}]*?(?:a(?=A)|y(?![{_PART}]))", "j"),  # 回転可能
    rule(rf"[pay](?<![{_PART}]{{2}})a?(?![{_PART}o]| [LUI])", "j"),
    rule(rf"[stfF](?<![{_PART}]{{2}})(?<![LUI] s)(?![{_PART}]| [LUI])", "x"),
    rule(rf"t(?<![{_PART}]t)(hS)", "V"),
    rule(r"t(?=V)", "x"),
    rule(r"[nhs] ([LlI](?: ?[LlI])*+)(?! ?[nhswkpaU])", "Z"),  # In 関数 open the name serves as a sign.
]
_FLAGS = np.uint8(WORD_START) | flag_table(
    latin.FLAGS | {"nhskt": NOUN, "w": NOUN | VERB, "payfF": NOUN | MODIFIER, "vVR": VERB, "j": MODIFIER, "m": NUMBER},
    default=FUNCTION,
)
_local = threading.local()

key = japanese_key
breaks = unspaced.breaks
recased = unspaced.recased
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
    tags = tags[readings]
    tags[_inner_dots(characters.codes)[pieces.starts]] = ord("n")
    return pieces.as_tokens(japanese_key, _FLAGS[apply_rules(pieces, tags, _RULES)])


def _inner_dots(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Between katakana a dot joins the words of one term, as in データ・ストリーム. Elsewhere it makes a list."""
    is_katakana = (codes >= ord("ァ")) & (codes <= ord("ー"))
    inner: NDArray[np.bool_] = (codes == ord("・")) & np.roll(is_katakana, 1) & np.roll(is_katakana, -1)
    return inner


def _morphemes(characters: Characters) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Where each of MeCab's morphemes starts, and its part-of-speech id."""
    if not hasattr(_local, "tagger"):  # A tagger has one lattice, so threads cannot share it.
        _local.tagger = fugashi.GenericTagger(f'{ipadic.MECAB_ARGS} -F "%pl %h " -U "%pl %h " -E " "')
    parse = _local.tagger.parse
    text = _ORDINAL.sub(lambda ordinal: "「" + "(" * len(ordinal[1]), decode(characters.codes))
    lines = _DETERMINER.sub(r"\g<0> ", text).split("\n")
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
    if word == "・" or not ("ぁ" <= word[0] <= "\u9fff" or _ALL_HAN(word[0])):
        return latin.latin_tag(word, _LABEL)
    if word in ("さ", "み"):
        return "z" if tag == "s" else "S" if word == "さ" else "V"
    if word in _WORDS:
        return _WORDS[word]
    if word in _PREFIX_DETERMINERS and tag == "p":
        return "D"
    if _KATAKANA(word):
        return "Y" if _SUBSTANCE(word) else tag if tag in "hac" else "n"
    if tag in "Vj" and _ALL_HAN(word):
        return "v" if tag == "V" else "p"
    if tag == "V":
        return (
            "R" if word[1:] in ("する", "し", "さ", "す") and word[0] in "出接設着合入" else "v" if _STEM(word) else tag
        )
    if not _ALL_HAN(word) and (tag in "ft" or (tag in "nhsp" and len(word) == 1)):
        return "x"
    return "i" if tag in "nh" and len(word) == 1 else tag
