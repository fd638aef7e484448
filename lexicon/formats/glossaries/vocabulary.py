"""The names that tools and people give to fields, usages and states."""

import re
import unicodedata
from functools import lru_cache

from lexicon.messages import Text, in_context, message


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Equal for `Part of Speech`, `partOfSpeech` and `part_of_speech`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name))).casefold()


def _meanings(**names: str) -> dict[str, str]:
    return {plain(name): meaning for meaning, listed in names.items() for name in listed.split()}


_USAGES = _meanings(
    preferred="""preferred preferredTerm preferredTerm-admn-sts recommended standardized standardizedTerm-admn-sts
        bevorzugt Vorzugsbenennung privilégié preferido 推奨 優先 首选 推荐""",
    admitted="""admitted admittedTerm admittedTerm-admn-sts allowed permitted accepted acceptable
        erlaubt zulässig zugelassen admis admitido 許容 使用可 允许 许用""",
    deprecated="""deprecated deprecatedTerm deprecatedTerm-admn-sts superseded supersededTerm supersededTerm-admn-sts
        obsolete outdated notRecommended avoid veraltet déconseillé obsolète obsoleto 非推奨 廃止 弃用 不推荐""",
    forbidden="""forbidden forbiddenTerm prohibited banned doNotUse nonTerm rejected NG
        verboten abgelehnt interdit prohibido 禁止 使用禁止 使用不可 禁用""",
)
_USAGE_LABELS = {
    "preferred": in_context("status", "preferred"),
    "admitted": in_context("status", "admitted"),
    "deprecated": in_context("status", "deprecated"),
    "forbidden": in_context("status", "forbidden"),
}
_STATES = _meanings(
    proposed="""proposed candidate draft pending unprocessed provisionallyProcessed vorgeschlagen
        提案 提案中 候補 未承認 待审 提议 已提议""",
    approved="approved finalized freigegeben 承認済み 承認 已批准",
)
_FIELDS = _meanings(
    field="""field subjectField subject subject1 domain entrySubject conceptDomain Fachgebiet Sachgebiet domaine campo
        分野 技術分野 领域 技术领域""",
    definition="definition def conceptDefinition définition definición 定義 定义",
    note="""note notes comment comments remark remarks Anmerkung Kommentar Bemerkung remarque commentaire nota
        備考 注記 メモ コメント 备注 注释""",
    usage="usage usageStatus administrativeStatus normativeAuthorization Verwendung 用法 使用区分",
    state="state processStatus elementWorkingStatus",
    status="status termStatus statusTerm termInfo statut estado ステータス 状態 状态",
    part_of_speech="partOfSpeech pos Wortart 品詞 词性",
    context="context example termExample Kontext contexte contexto 例文 用例 文脈 例句 语境",
    context_source="contextSource cSource sourceC sourceOfContext",
)
_READING = re.compile("読み|よみ|ヨミ|ふりがな|フリガナ|かな|カナ|拼音|ピンイン|读音|reading|pinyin|kana|romaji")


def usage_named(word: str) -> str:
    """preferred, admitted, deprecated, forbidden, or "" for any other word."""
    return _USAGES.get(plain(word), "")


def state_named(word: str) -> str:
    return _STATES.get(plain(word), "")


def field_named(name: str) -> str:
    """What a field of this name holds, or "". A `status` may hold a usage, a state, or neither."""
    return _FIELDS.get(plain(name), "")


def is_reading(name: str) -> bool:
    """Whether a column of this name gives a term's pronunciation."""
    return bool(_READING.search(plain(name)))


def usage_label(usage: str) -> Text:
    return _USAGE_LABELS[usage]


def unknown_status(value: str) -> Text:
    return message("the status “%(text)s” is no usage or state that Termloom knows, and is only kept", text=value[:40])
