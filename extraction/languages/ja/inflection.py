"""The forms under which a glossary may list an inflected Japanese verb or adjective.

These are guesses by rule, to be looked up. A tagger would miss the many verbs of patents that its dictionary lacks.
"""

import re

_AUXILIARIES = re.compile(
    "(?:さ?せ|ら?れ|[てで](?:い|お[りく]|あ[りるっ]|しま[いうっ])?|な(?:い|く|かっ|けれ|がら)|ま(?:す|し|せん)|[ただ][らり]?"
    "|ずに?|ば|る|つつ|よう)*"
)
# The conjugations of a verb such as 巻く. The second kana makes its noun, and the third its dictionary form.
_ROWS = (
    "わいうえっ",
    "かきくけい",
    "がぎぐげい",
    "さしすせ",
    "たちつてっ",
    "なにぬねん",
    "ばびぶべん",
    "まみむめん",
    "らりるれっ",
)
_LONGEST_ENDING = 12


def uninflected(text: str) -> set[str]:
    """巻き取った gives 巻き取る and 巻き取り, and 研磨された 研磨する and 研磨, among forms that are no words."""
    forms = set()
    for cut in range(max(len(text) - _LONGEST_ENDING, 1), len(text) + 1):
        stem, ending = text[:cut], text[cut:]
        if not _AUXILIARIES.fullmatch(ending):
            continue
        root, last = stem[:-1], stem[-1]
        if ending or "ぁ" <= last <= "ゖ":
            forms |= {stem + "る", stem}
        forms |= {root + kana for row in _ROWS if last in row for kana in row[1:3]}
        if noun := re.fullmatch("(.+)(?:[さしせ]|する|すれ)", stem):
            forms |= {noun[1], noun[1] + "する"}
        if adjective := re.fullmatch("(.+)(?:かっ|く|けれ)", stem):
            forms.add(adjective[1] + "い")
        if last in "なに" and not ending:
            forms.add(root)
    return {form for form in forms if len(form) > 1} - {text}
