"""The readings of terms, which glossaries carry in a field of their own."""

import re
from typing import Any

from django.db.models import Min, QuerySet

from extraction.languages.folding import fold_width_and_case
from lexicon.batching import batches
from lexicon.termbase.entries.imported_fields import imported_fields
from lexicon.termbase.keys import search_key
from lexicon.termbase.models import Term

_READING = re.compile(
    r"読み|よみ|ヨミ|ふりがな|フリガナ|振り?仮名|かな|カナ|ピンイン|拼音|[读讀注]音|假名"
    r"|\b(readings?|yomi(gana)?|furigana|kana|pinyin|pronunciation|transcription|romaji|romani[sz]ation)\b"
)
_LONGEST_KEY = 640


def reading_key(*extras: dict[str, Any]) -> str:
    """The search keys of the readings among these imported fields, parted by spaces, which no key holds."""
    fields = (field for kept in extras if kept for field in imported_fields(kept))
    readings = (value for name, value in fields if _READING.search(fold_width_and_case(name).replace("_", " ")))
    return " ".join(filter(None, map(search_key, readings)))[:_LONGEST_KEY]


def derive_readings(terms: QuerySet[Term]) -> None:
    """Make these terms' reading keys afresh, after the rules for keys or the imported fields have changed."""
    for batch in batches(list(terms.filter(reading_key__gt="").values_list("pk", flat=True))):
        rows = Term.history.filter(pk__in=batch)
        siblings = Term.history.filter(revision__in=rows.values("revision"))
        firsts = {pk for _, pk in siblings.values_list("revision").annotate(Min("pk")).order_by()}
        stale = [
            Term(pk=pk, reading_key=key)
            for pk, old, own, shared in rows.values_list("pk", "reading_key", "extras", "revision__extras")
            if (key := reading_key(own, shared if pk in firsts else {})) != old
        ]
        Term.history.bulk_update(stale, ["reading_key"])
