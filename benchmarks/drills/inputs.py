"""Generated input, large enough for a fault to land in the middle of the work."""

import random
from pathlib import Path

_KANJI = "電極膜層軸板線管弁歯車磁熱圧光波導体素子端面孔壁輪液粒鏡"
_HANZI = "电极膜层轴板线管阀齿车磁热压光波导体素子端面孔壁轮液粒镜"
_SIMPLIFY = str.maketrans(_KANJI, _HANZI)
_FRAMES = [
    ("前記{0}は{1}の上に形成され、{2}に接続される。", "所述{0}形成在{1}上，并与{2}连接。"),
    ("{0}と{1}との間に{2}が設けられている。", "在{0}与{1}之间设置有{2}。"),
    ("{0}は、{1}および{2}を備える。", "{0}具备{1}和{2}。"),
]


def write_memory(path: Path, pairs: int, seed: int = 1) -> Path:
    chance = random.Random(seed)
    terms = ["".join(chance.sample(_KANJI, chance.randint(3, 4))) for _ in range(pairs // 4)]
    lines = ["ja\tzh"]
    for _ in range(pairs):
        (japanese, chinese), chosen = chance.choice(_FRAMES), chance.sample(terms, 3)
        lines.append(f"{japanese.format(*chosen)}\t{chinese.format(*chosen).translate(_SIMPLIFY)}")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_glossary(path: Path, entries: int) -> Path:
    rows = (f"部材{number}型\t部件{number}型\tNote {number}" for number in range(entries))
    path.write_text("\n".join(["ja\tzh\tnote", *rows]), encoding="utf-8")
    return path
