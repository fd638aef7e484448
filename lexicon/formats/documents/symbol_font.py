"""The Symbol font, in which `m` prints as μ. Word also stores its characters in the private range from U+F020."""

# Adobe's Symbol encoding. The pieces of tall brackets are no text, and become spaces.
_FROM_0X20 = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
_FROM_0XA0 = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑           〉∫"
_CHARACTERS = dict(enumerate(_FROM_0X20, 0x20)) | dict(enumerate(_FROM_0XA0.ljust(0x5F), 0xA0))
_TABLE = _CHARACTERS | {0xF000 + code: character for code, character in _CHARACTERS.items()}


def from_symbol_font(text: str) -> str:
    return text.translate(_TABLE)
