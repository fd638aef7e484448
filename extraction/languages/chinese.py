"""Chinese: a token is a character. jieba's words and parts of speech, corrected by rules, give the flags.

Tags, besides those of `latin`: n noun, h noun that usually ends a term, s noun of one character, w verb that often
names things, v other verb, V verb that is never part of a term, a adjective, f word of position, m numeral, c measure
word, k measure word that forms terms, D determiner, O 第, e 的, B word that comes before a verb, C word that comes
after a verb, P preposition or conjunction, x the rest.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import rjieba

from extraction.languages import latin, unspaced
from extraction.languages.characters import HAN, Characters, decode
from extraction.languages.folding import compact_key, simplified
from extraction.languages.tagging import apply_rules, flag_table, rule, word_tags
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, VERB, WORD_START, Tokens

_WORDS = word_tags(
    {
        "w": """驱动 控制 连接 输入 输出 存储 显示 检测 处理 传输 发送 接收 支撑 固定 安装 绝缘 覆盖 导电 发光 加热 冷却 密封 旋转 转动
            滑动 移动 定位 导向 限位 传动 压缩 过滤 分离 反应 测量 感测 扫描 编码 解码 加密 解密 转换 变换 切换 调节 调整 补偿 保护
            反射 散热 供电 充电 放电 搜索 查询 配置 设置 操作 运算 计算 管理 测试 调试 验证 认证 引用 索引 映射 迭代 循环 缓存 缓冲
            登录 打印 印刷 链接 匹配 排序 渲染 编译 解析 构造 继承 定义 自定义 声明 请求 响应 提示 警告 标记 注释 扩展 共享 同步
            启动 运行 工作 识别 分析 采样 通信 合成 混合 聚合 涂覆 粘合 接触 开口 封装 投影 成像 照明 制动 进气 排气 编辑 绘图""",
        "V": """包括 包含 具有 具备 含有 设有 设置有 位于 属于 使用 采用 利用 提供 得到 获得 成为 作为 称为 变为 涉及 公开 示出 所示
            参见 参阅 参照 导致 使得 造成 允许 进行 实现 出现 存在 是 有 没有 使 让 做 看 说 给 来自 取决于 知道 希望 认为 意味着
            想 需要 确保 防止 避免 满足 构成 组成 制成 形成 表示 表明 用作 视为 变成 等于 大于 小于 高于 低于 超过 适用 处于 发生
            得出 找到 看到 提高 降低 减少 增加 达到 给出 带有 带来 考虑 注意 尝试 保持不变 指定 给定 引发 接受 包括在内 如下 相连""",
        "D": """所述 该 上述 前述 下述 所述的 各 各个 各种 每 每个 每一 每种 一种 一个 一些 一组 一对 多个 多种 若干 若干个 这 这个 这些
            这种 那 那个 那些 此 此类 其 其他 其它 另 另一 另一个 任何 任意 任一 所有 某 某个 某些 某种 本 两个 两种 整个 同一 许多
            至少 以下 一定 预定 几个 更多 一系列 一项 一条 一次 哪个 哪些 单个""",
        "e": "的 之",
        "B": """用于 用以 用来 以便 以 来 去 并 并且 可以 能 能够 会 将会 应 应该 应当 必须 须 要 不 未 不能 不会 无法 不要 被 所 已 已经
            正在 请 也 都 就 才 还 再 又 则 即 便 可能 而 从而 进而 且 地 如何 是否 仅 只 只能 无需 不再 不得 直接 分别 相互 彼此 均""",
        "C": "了 着 过 于 在 到 至 为 成 出 得",
        "P": """和 与 及 或 以及 或者 由 从 对 对于 向 把 将 通过 根据 按照 按 基于 关于 沿 沿着 经由 经 针对 随着 除了 相对于 当 如 如果
            用 比 同 跟 朝 朝向 依据 经过 例如 比如""",
        "x": """时 等 等等 中 之间 之中 之上 之下 之前 之后 之一 之外 之内 以上 以外 以内 其中 同时 情况 时候 相应 不同 相同 类似 一样
            大约 约 左右 优选 进一步 具体 通常 一般 实际上 基本上 大致 很多 一起 本身 自身 上面 下面 里 处 而言 来说 方面 在于 特征在于""",
        "f": "上 下 内 外 前 后 间 左 右 侧 顶 底",
        "a": "非 无 可 多 单 双 子 主 副 半 全 超 微 反 逆 预 自 再生 最大 最小 默认 临时 当前 绝对 相对 异步 自动 手动 最终 只读",
        "k": "维 进制 轴 相 元 阶 级 极",
        "O": "第",
    }
)
_BY_JIEBA = {
    **dict.fromkeys(("v", "vd", "vg", "vi", "vq"), "v"),
    **dict.fromkeys(("a", "ad", "ag", "b", "h", "z"), "a"),
    **dict.fromkeys(("r", "rr", "rz", "c", "e", "y", "o", "u", "ud", "ug", "uj", "ul", "uv", "uz", "i"), "x"),
    **{"vn": "w", "d": "B", "df": "B", "p": "P", "m": "m", "mq": "D", "q": "c"},
}
_HEAD = re.compile("(?:器|机|仪|件|部|装置|单元|模块|系统|电路|机构|设备|方法|函数|对象|程序|结构|层|板|体)$").search
_COUNTED = re.compile("第.*|[一二两三四五六七八九十几多数每各这那某]+[个种些条项张份位者类]").fullmatch
_NUMERAL = re.compile("[〇零一二两三四五六七八九十百千万亿几]+").fullmatch
_COMPLEMENT = re.compile(".+[于到至为有出了着]").fullmatch
# jieba has 该项 and 所述 in some places and not in others. A space makes it the same everywhere.
_DETERMINER = re.compile("所述|该(?<![应活]该)|第[一二三四五六七八九十]+")

_PART = "nhswvafLUlI"
_RULES = [
    rule(r"O ?[dm]+ ?c?", "D"),
    rule(r"[dm](?<![LUlI]d) ?k", "n"),  # 三维图像
    *latin.name_and_sign_rules(noun="nhs", counter="c"),
    rule(r"[dm][dm.,]* ?c", "D"),
    rule(r"[ck]", "s"),
    rule(r"m(?=[nhsw])", "a"),
    rule(rf"f+(?![{_PART}])|(?<=[ZQ)])f", "x"),
    rule(r"[nhsLUI] ?(f)(?=v|[nhw][nhw])", "x"),
    rule(r"[vw](?<![De][vw])(?=[CDQ])", "V"),
    rule(r"[BZ)] ?a?([vw])(?![s])", "V"),
    rule(r"h([vw]+)(?![vwnas]*+(?:h|\(?Z)|s)", "V"),  # 控制器驱动电机, but 传感器控制单元
    rule(r"[vw](?<![De][vw])(?= ?[LUIl])", "V"),
    rule(r"v(?<![Denhswav]v)(?<![LUI]v)(?<![LUIe] v)(?![sh]|[nw]*h?\(?Z)", "V"),
    rule(r"v+(?![nhswvaLUI])(?<![Dea]v)", "V"),
    rule(r"[af]+(?![nhswvafLUlI]| [LUI])", "j"),
    rule(rf"[wv](?<![{_PART}De][wv])(?<![LUI] w)(?![{_PART}])", "V"),
    rule(r"[nhs] ([LlI](?: ?[LlI])*+)(?! ?[nhswvaU])", "Z"),  # In 函数 open the name serves as a sign.
]
_FLAGS = flag_table(
    {**latin.FLAGS, "nhs": NOUN, "wv": NOUN | VERB, "af": NOUN | MODIFIER, "V": VERB, "j": MODIFIER, "m": NUMBER},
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
    han_runs = decode(np.where(is_han, characters.codes, np.uint32(ord(" ")))[is_han | np.roll(is_han, 1)])
    words = " ".join(rjieba.cut(_DETERMINER.sub(r" \g<0> ", simplified(han_runs)), False)).split()
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    begins[np.flatnonzero(is_han)[np.cumsum(lengths) - lengths]] = True
    pieces = characters.cut(begins)
    word_flags = _FLAGS[apply_rules(pieces, pieces.by_type(lambda word: _tag(simplified(word))), _RULES)]
    starts_word = begins[tokens.starts]
    return tokens.as_tokens(compact_key, word_flags[np.cumsum(starts_word) - 1] | (starts_word * np.uint8(WORD_START)))


@lru_cache(maxsize=1 << 17)
def _tag(word: str) -> str:
    if word in _WORDS:
        return _WORDS[word]
    if word[0] < "ぁ" or not word[0].isalpha():
        return "m" if word == "〇" else latin.latin_tag(word)
    if _COUNTED(word):
        return "D"
    if _NUMERAL(word):
        return "m"
    tag = _BY_JIEBA.get(rjieba.tag(word, False)[0][1], "n")
    if tag == "v" and _COMPLEMENT(word):
        return "V"
    if tag in "mc" and len(word) > 1:
        return "n"
    if tag == "n":
        return "s" if len(word) == 1 else "h" if _HEAD(word) else "n"
    return tag
