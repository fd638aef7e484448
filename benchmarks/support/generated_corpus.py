"""Generates Japanese-Chinese sentence pairs in the manner of patents, with known term pairs planted in them.

A smaller corpus is the beginning of a larger one with the same seed.
"""

import argparse
import hashlib
import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from benchmarks.support import generated_words
from benchmarks.support.generated_words import Pair, Term, Vocabulary, pairs_in
from benchmarks.support.metering import CACHE

# A Zipf-Mandelbrot law with no last rank. These two give about 1.2 million terms in 3.6 million pairs.
_EXPONENT, _FLAT_RANKS = 1.4, 1300
BATCH_PAIRS, _BATCHES = 1000, 3
_PAIRS_PER_DOCUMENT = 40
_PARTS_PER_DOCUMENT = 12  # The terms that a document keeps coming back to, each with its reference sign.
_PART_SHARE = 0.55
_RIVAL_USE = 0.3
_UNTRANSLATED_CLAUSES = 0.03  # On each side.
_FULL_WIDTH = str.maketrans("0123456789aS", "０１２３４５６７８９ａＳ")  # As the JPO prints them.

_VERBS = pairs_in("""形成/形成 配置/配置 接続/连接 制御/控制 検出/检测 固定/固定 生成/生成 出力/输出 供給/供给 送信/发送
    受信/接收 算出/计算 取得/获取 記憶/存储 支持/支撑 収容/容纳 判定/判断 駆動/驱动 設定/设定 変換/转换 表示/显示
    選択/选择 除去/去除 加熱/加热 測定/测量 調整/调节 搬送/输送 挿入/插入 押圧/按压 被覆/覆盖 混合/混合 冷却/冷却
    抑制/抑制 保持/保持 実行/执行 更新/更新 照射/照射 塗布/涂敷 積層/层叠 切断/切割 洗浄/清洗 比較/比较""")
_OPENINGS = pairs_in("""また、/另外， さらに、/此外， 例えば、/例如， これにより、/由此， なお、/需要说明的是，
    次に、/接着， 本実施形態では、/在本实施方式中， 図{}に示すように、/如图{}所示， 具体的には、/具体而言，
    ステップS{}において、/在步骤S{}中， 一方、/另一方面， したがって、/因此， / / / / / / / /""")
# 0 to 2 are noun phrases, 3 is a verb and 4 a number. A Japanese clause stops at the stem of its last verb.
_CLAUSES = pairs_in("""{0}は、{1}を{3}/{0}{3}{1} {0}は{1}に基づいて{2}を{3}/{0}根据{1}来{3}{2}
    {0}の表面に{1}を{3}/将{1}{3}在{0}的表面上 {0}と{1}との間に{2}を{3}/在{0}与{1}之间{3}{2}
    {0}を用いて{1}を{3}/使用{0}对{1}进行{3} {0}が{4}以上である場合には、{1}を{3}/当{0}为{4}以上时，{3}{1}
    {0}を介して{1}から{2}を{3}/从{1}经由{0}{3}{2} {0}に設けられた{1}を{3}/{3}设置于{0}的{1}
    {0}を有する{1}によって{2}を{3}/通过具有{0}的{1}来{3}{2} {0}及び{1}をそれぞれ{3}/分别{3}{0}和{1}
    {0}の{1}を{4}℃で{3}/以{4}℃对{0}的{1}进行{3} {0}を含む{1}を予め{3}/预先{3}包含{0}的{1}
    {0}に応じて、複数の{1}を{3}/按照{0}而{3}多个{1} {0}よりも大きい{1}を容易に{3}/容易地{3}比{0}大的{1}
    {0}が{1}に接しないように{2}を{3}/{3}{2}，以使{0}不与{1}接触 {0}を{4}回だけ{3}/仅将{0}{3}{4}次""")
_JOINS = pairs_in("し、/，并且 し、/， するとともに、/，同时 した後、/，然后 することにより、/，从而 するが、/，但是")
_ENDINGS = pairs_in("""する。/{}。 している。/{}。 した。/{}。 することができる。/能够{}。 してもよい。/也可以{}。
    することが好ましい。/优选{}。 するように構成されている。/构成为{}。 する必要がある。/需要{}。""")
_DETERMINERS = pairs_in("前記/所述 前記/所述 前記/ 当該/该 第1の/第一 第2の/第二 各/各 この/该 / / / / / / / / / /")


@dataclass(frozen=True)
class CorpusFiles:
    pairs: Path
    batches: list[Path]  # The pairs that follow.
    planted: Path  # Each term of `pairs`, its commonest translation there, and how often it is so translated.


class Writer:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self.vocabulary = Vocabulary(self._chance)
        self._by_rank: dict[int, Term] = {}
        self._parts: list[tuple[Term, bool, str]] = []

    def lines(self) -> Iterator[str]:
        for document in count(1):
            signs = self._chance.sample(range(1, 200), _PARTS_PER_DOCUMENT)
            self._parts = [self._any_term(f"{sign}{'a' * (sign % 7 == 0)}") for sign in signs]
            for _ in range(_PAIRS_PER_DOCUMENT):
                yield "{}\t{}\t{}\n".format(f"generated-{document}", *self._sentence())

    def _sentence(self) -> Pair:
        choice, draw = self._chance.choice, self._chance.random
        figure = int(draw() * 20) + 1
        ja, zh = (opening.format(figure) for opening in choice(_OPENINGS))
        for _ in range(choice((0, 0, 1, 1, 1, 1, 2, 2, 3))):
            fate = draw()
            in_ja, in_zh = fate >= _UNTRANSLATED_CLAUSES, fate < 1 - _UNTRANSLATED_CLAUSES
            clause, join = self._clause(in_ja, in_zh), choice(_JOINS)
            ja += (clause[0] + join[0]) * in_ja
            zh += (clause[1] + join[1]) * in_zh
        clause, ending = self._clause(True, True), choice(_ENDINGS)
        return (ja + clause[0] + ending[0]).translate(_FULL_WIDTH), zh + ending[1].format(clause[1])

    def _clause(self, in_ja: bool, in_zh: bool) -> Pair:
        ja, zh = self._chance.choice(_CLAUSES)
        first = self._phrase(in_ja, in_zh)
        second = self._phrase(in_ja, in_zh) if "{1}" in ja else first
        third = self._phrase(in_ja, in_zh) if "{2}" in ja else first
        verb, number = _VERBS[int(len(_VERBS) * self._chance.random() ** 2)], int(300 ** self._chance.random())
        return (
            ja.format(first[0], second[0], third[0], verb[0], number),
            zh.format(first[1], second[1], third[1], verb[1], number),
        )

    def _phrase(self, in_ja: bool, in_zh: bool) -> Pair:
        draw = self._chance.random
        is_part = draw() < _PART_SHARE
        term, takes_rival, sign = self._parts[int(_PARTS_PER_DOCUMENT * draw() ** 2)] if is_part else self._any_term()
        term.mentions += in_ja
        if in_ja and in_zh:
            term.as_rival += takes_rival
            term.as_usual += not takes_rival
        ja, zh = _DETERMINERS[int(len(_DETERMINERS) * draw())]
        return ja + term.ja + sign, zh + (term.rival if takes_rival else term.zh) + sign

    def _any_term(self, sign: str = "") -> tuple[Term, bool, str]:
        """A term, whether this translator prefers its rival, and the sign."""
        rank = int(_FLAT_RANKS * (1 - self._chance.random()) ** (-1 / (_EXPONENT - 1)))
        if (term := self._by_rank.get(rank)) is None:
            term = self._by_rank[rank] = self.vocabulary.coin()
        return term, term.rival != term.zh and self._chance.random() < _RIVAL_USE, sign


def generate(size: int, seed: int = 0, cache: Path = CACHE) -> CorpusFiles:
    """The files are kept, and made again only when the generator changes."""
    version = hashlib.sha256(Path(__file__).read_bytes() + Path(generated_words.__file__).read_bytes()).hexdigest()
    folder = cache / f"corpus-{size}-{seed}-{version[:8]}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:  # An interrupted run leaves no half a corpus.
            draft = Path(scratch, "corpus")
            draft.mkdir()
            _write(_files_in(draft), size, seed)
            draft.rename(folder)
    return _files_in(folder)


def _files_in(folder: Path) -> CorpusFiles:
    batches = [folder / f"batch-{number}.tsv" for number in range(_BATCHES)]
    return CorpusFiles(folder / "pairs.tsv", batches, folder / "planted.tsv")


def _write(files: CorpusFiles, size: int, seed: int) -> None:
    writer = Writer(seed)
    lines = writer.lines()
    planted = (
        f"{term.ja}\t{term.rival if term.as_rival > term.as_usual else term.zh}\t{max(term.as_usual, term.as_rival)}\n"
        for term in writer.vocabulary.terms
        if term.mentions
    )
    for path, header, rows in (
        (files.pairs, "doc\tja\tzh\n", islice(lines, size)),
        (files.planted, "ja\tzh\tfrequency\n", planted),
        *((batch, "doc\tja\tzh\n", islice(lines, BATCH_PAIRS)) for batch in files.batches),
    ):
        with path.open("w", encoding="utf-8") as file:
            file.write(header)
            file.writelines(rows)


def read_planted(files: CorpusFiles) -> Iterator[tuple[str, str, int]]:
    """The frequency is 0 for a term that only stands in untranslated clauses."""
    with files.planted.open(encoding="utf-8") as file:
        for ja, zh, frequency in map(str.split, islice(file, 1, None)):
            yield ja, zh, int(frequency)


def describe(files: CorpusFiles) -> str:
    with files.pairs.open(encoding="utf-8") as file:
        sample = [line.rstrip("\n").split("\t") for line in islice(file, 1, 100_001)]
    ja, zh = (sum(len(row[side]) for row in sample) / len(sample) for side in (1, 2))
    terms = sum(1 for _ in read_planted(files))
    megabytes = files.pairs.stat().st_size / 1e6
    return f"{megabytes:,.0f} MB, {ja:.0f} Japanese and {zh:.0f} Chinese characters a pair, {terms:,} distinct terms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=3_600_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.pairs < 1:
        parser.error("--pairs must be 1 or more")
    files = generate(options.pairs, options.seed)
    print(f"{files.pairs}: {describe(files)}")


if __name__ == "__main__":
    main()
