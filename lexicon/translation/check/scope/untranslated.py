"""Whether a translation is still the source's text."""

import re
from itertools import pairwise

from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.scope.wording import LATIN

_PIECES = re.compile(rf"[{LATIN}]+|[^\W\d_]")
_SHARE_COPIED = 0.8


def is_untranslated(source: Text, target: Text) -> bool:
    """A name, a formula or a code is rightly copied, so the copy has to hold a common word of the source's language."""
    if source.wording.language == target.wording.language:
        return False
    ours, theirs = _PIECES.findall(source.cased.lower()), _PIECES.findall(target.cased.lower())
    known, pairs = set(pairwise(["", *ours])), list(pairwise(["", *theirs]))
    if not pairs or sum(pair in known for pair in pairs) < _SHARE_COPIED * len(pairs):
        return False
    if not source.wording.is_known:
        return len(theirs) > 3
    copy = Text(target.written, source.wording.language).folded
    # One letter is a symbol, and a word that both languages have shows nothing.
    words = (match[0] for match in source.wording.common.finditer(copy))
    return any(
        not (len(word) == 1 and word.isascii()) and not target.wording.common.fullmatch(word) for word in words
    ) or (
        not source.wording.is_spaced
        and target.wording.is_spaced
        and not "".join(theirs).isascii()
        and any(piece > "\u3000" for piece in theirs)
    )
