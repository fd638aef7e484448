"""The stock phrases of patents. They tell who drafted a document and for which office, and nothing of its subject."""

import re
import unicodedata

from extraction.languages import base_language

_UNSPACED = {
    "ja": r"""【[^】]{1,12}】 本?(?:発明|考案|開示) (?:特許)?請求(?:項|の範囲) 実施(?:の?形態|態様|例) [前上]記
        当該 を特徴と に記載 を提供 所定の 複数の 少なくとも 具備 (?<=を)[備有含](?=[えすしみむ]) 第\d+
        [一他]方の いずれか\d?一?項?""",
    "zh": r"""本?(?:发明|实用新型|申请|公开了?) 权利要求书? 实施(?:例|方式|方案) 所述的? 上述 其?特征在于 根据
        其中 包括 一种 提供了? 涉及 用于 多个 至少 任一项 技术领域 第[一二三四五\d]+""",
}
_SPACED = {
    "en": r"""(?:present\s)?(?:invention|disclosure) embodiments? claim(?:s|ed)? said wherein whereby
        there(?:of|in|to|from) compris(?:es?|ing) includ(?:es?|ing) consisting characteri[sz]ed according
        plurality at\sleast predetermined configured disclosed provide[sd]? relates? preceding first second
        third""",
    "de": r"""erfindung\w* ausführungs\w+ (?:patent)?anspr[uü]ch\w* dadurch gekennzeichnet wobei umfass\w+
        aufweis\w+ gemäß (?:mindestens|wenigstens|zumindest) vorhergehend\w+ vorbestimmt\w* vielzahl
        betrifft (?:erst|zweit|dritt)e\w?""",
    "fr": r"""invention modes?\sde\sréalisation revendications? (?:le|la|les|du|des|au|aux)dite?s? caractérisée?s?
        selon compren\w+ comport\w+ quelconque précédentes? pluralité au\smoins prédéterminée?s? concerne
        premi(?:er|ère)s? seconde?s? deuxièmes?""",
    "es": r"""invención realizaci(?:ón|ones) reivindicaci(?:ón|ones) dich[oa]s? caracterizad[oa]s? según
        comprende\w* cualquiera anteriores pluralidad al\smenos predeterminad[oa]s? primer[oa]?s?
        segund[oa]s?""",
}
_PHRASES = {language: re.compile("|".join(phrases.split())) for language, phrases in _UNSPACED.items()} | {
    language: re.compile(rf"\b(?:{'|'.join(phrases.split())})\b", re.IGNORECASE)
    for language, phrases in _SPACED.items()
}


def without_boilerplate(text: str, language: str) -> str:
    """A comma takes each phrase's place, so that the words around it do not join into a term."""
    phrases = _PHRASES.get(base_language(language))
    return phrases.sub(",", unicodedata.normalize("NFKC", text)) if phrases else text
