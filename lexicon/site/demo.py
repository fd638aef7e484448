"""Some days of a team's work on the sample, done through the functions that the pages call."""

from dataclasses import replace

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon, Member, Role
from lexicon.mining.models import Candidate
from lexicon.review.assignments import add_comment, assign
from lexicon.review.decide import decide
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import waiting
from lexicon.termbase.decisions.effects import Relation
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import entries_with_term, latest_changeset
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import State, Usage, Verdict
from lexicon.termbase.subject_fields import create_field

_CHIPS, _BATTERIES, _MOTORS = "Semiconductors", "Batteries", "Motors and bearings"
_FIELDS = {_CHIPS: "H01L", _BATTERIES: "H01M", _MOTORS: "H02K, F16C, F16H, F04D"}
_ACCEPTED = {
    _CHIPS: "ゲート電極 栅极电极, ソース電極 源极电极, 薄膜トランジスタ 薄膜晶体管, フォトレジスト 光刻胶",
    _BATTERIES: "セパレータ 隔板, 負極集電体 负极集流体, 負極活物質 负极活性物质, 内部抵抗 内部电阻",
    _MOTORS: "モータ 电机, ロータ 转子, 軸受 轴承, ロータコア 转子铁芯",
    "": "酸化 氧化, 半導体装置 半导体装置, コネクタ 连接器",
}
_REJECTED = {
    "Wrong translation": "記載 述, 巻 而, 内圧 压, 回転 转, 水 水中, バンプ 块, エピタキシャル成長 长, 径方向 向径向",
    "Part of a longer term": "動体 滚动体",
    "Too general": "部分 部分, 範囲 范围, 目的 目的, 問題 问题",
}
_CORRECTED = {"ポリフッ化ビニリデン": "聚偏氟乙烯", "ポリアクリル酸": "聚丙烯酸", "滑り軸受": "滑动轴承"}


def leave_review_history(lexicon: Lexicon) -> None:
    """Call it once the first batch is mined. A pair that mining did not propose is passed over."""
    if latest_changeset(lexicon):
        return
    reviewer, curator = _member(lexicon, Role.REVIEWER), _member(lexicon, Role.CURATOR)
    for name, prefixes in _FIELDS.items():
        if not lexicon.subject_fields.filter(name=name).exists():
            create_field(lexicon, name, prefixes)
    _decide_one_by_one(lexicon, reviewer.user)
    create_release(lexicon, "1.0", actor=curator.user, note="The first reviewed terms.")
    _decide_in_bulk(lexicon, reviewer.user)
    _curate(lexicon, curator.user)
    create_release(lexicon, "1.1", actor=curator.user, note="Batteries, definitions and usage.")
    for candidate in _mined(lexicon, "ゲート電極 栅电极"):
        add_comment(candidate, "Applicants differ here. Do we admit the short form too?", actor=reviewer.user)
        add_comment(candidate, "Yes, as a synonym. 栅极电极 stays preferred.", actor=curator.user)
    assign(lexicon, waiting(QueueFilter({"ipc": "F16C"}, lexicon, curator.user))[:8], reviewer)


def _member(lexicon: Lexicon, role: Role) -> Member:
    """Its account has no password, so nobody can sign in with it."""
    name = f"demo-{role.label.lower()}"
    user = User.objects.filter(username=name).first() or User.objects.create_user(name)
    return Member.objects.get_or_create(lexicon=lexicon, user=user, defaults={"role": role})[0]


def _mined(lexicon: Lexicon, pairs: str) -> list[Candidate]:
    rows = Candidate.objects.current().filter(lexicon=lexicon)
    found = (rows.filter(source=source, target=target).first() for source, target in map(str.split, pairs.split(", ")))
    return [candidate for candidate in found if candidate]


def _decide_one_by_one(lexicon: Lexicon, actor: User) -> None:
    for field, pairs in _ACCEPTED.items():
        for candidate in _mined(lexicon, pairs):
            decide(lexicon, [candidate], Verdict.ACCEPTED, actor=actor, field=field)
    for reason, pairs in _REJECTED.items():
        for candidate in _mined(lexicon, pairs):
            decide(lexicon, [candidate], Verdict.REJECTED, actor=actor, reason=reason)
    for candidate in Candidate.objects.current().filter(lexicon=lexicon, source__in=_CORRECTED, rank=1):
        decide(lexicon, [candidate], Verdict.CORRECTED, target=_CORRECTED[candidate.source], actor=actor)
    for candidate in _mined(lexicon, "ソース電極 源电极"):
        decide(lexicon, [candidate], Verdict.ACCEPTED, actor=actor, relation=Relation.SYNONYM)
    for candidate in _mined(lexicon, "配線基板 布线基板"):
        slip = decide(lexicon, [candidate], Verdict.REJECTED, actor=actor, reason="Not a term").changeset
        assert slip
        undo(lexicon, slip, actor=actor, reason="Pressed the wrong key.")


def _decide_in_bulk(lexicon: Lexicon, actor: User) -> None:
    filters = QueueFilter({"field": _BATTERIES, "min_score": 0.9, "min_frequency": 2}, lexicon, actor)
    sure = list(waiting(filters)[:40])
    decide(lexicon, sure, Verdict.ACCEPTED, actor=actor, reason="Read through in the preview.", in_bulk=True)


def _curate(lexicon: Lexicon, actor: User) -> None:
    def entry(source: str, target: str, field: str = "", definition: str = "") -> Entry:
        terms = EntryTerm("ja", source, Usage.PREFERRED), EntryTerm("zh", target, Usage.PREFERRED)
        return Entry(terms, field, definition)

    def extend(source: str, term: EntryTerm, definition: str, reason: str) -> None:
        for found in entries_with_term(lexicon, source, "ja"):
            if term.spelling not in {known.spelling for known in found.terms}:
                edited = replace(found, terms=(*found.terms, term), definition=definition)
                curation.edit_entry(lexicon, edited, actor=actor, reason=reason)

    false_friend = EntryTerm("zh", "酸化", Usage.FORBIDDEN, note="In Chinese this means acidification.")
    extend("酸化", false_friend, "A reaction in which a substance loses electrons.", "Warn of the false friend.")
    gate = "The electrode whose voltage opens and closes a transistor's channel."
    extend("ゲート電極", EntryTerm("en", "gate electrode", Usage.PREFERRED), gate, "Add English.")
    separator = "The porous sheet that keeps a cell's electrodes apart."
    extend("セパレータ", EntryTerm("en", "separator", Usage.PREFERRED), separator, "Add English.")
    extend("モータ", EntryTerm("zh", "马达", Usage.DEPRECATED), "", "The client no longer uses 马达.")
    glossary = [
        entry("基板", "衬底", _CHIPS, "The wafer on which a device is formed."),
        entry("基板", "基板", "Circuit boards", "The insulating base of a circuit board."),
        entry("締め付ける", "紧固", _MOTORS),
        entry("ローター", "转子", _MOTORS),
        entry("軸受", "轴瓦", _MOTORS),
        entry("治具", "夹具").with_state(State.PROPOSED),
    ]
    curation.write_entries(
        lexicon, glossary, actor=actor, reason="Terms from an earlier job.", origin="Sample glossary"
    )
