"""What French and Spanish share: a term is a noun, its adjectives, and complements that have no article.

Tags, besides those of `european`: n noun or adjective, v word that may also be a verb, e past participle, g
present participle, i infinitive, a adjective that comes first, c adjective that takes a complement, O de, T à,
R word before a verb, L the O inside a term, q word that is mostly an adjective, r adverb that names a field, m noun
that takes a complement with any preposition, N noun that takes none.
"""

import re
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from extraction.languages.common import european
from extraction.languages.common.tagging import flag_table, rule
from extraction.tokens import FUNCTION, MODIFIER, NOUN, Tokens

RULES = [
    rule(r"m(P)(?=[nv])", "O"),  # mise en service
    rule(r"m", "n"),
    rule(r"[nU](r)(?=[qn])", "n"),  # support pharmaceutiquement acceptable
    rule(r"r", "x"),
    rule(r"q(?<![DOTP\nanUvegcq]q)(?![Onq(d])", "j"),
    rule(r"q", "n"),
    rule(r"O(N)", "n"),
    rule(r"\n(i)(?=P)", "n"),
    rule(r"[DOTP\n]a*([vegc])(?<!\n.(?=D))", "n"),  # After an article, a word is a noun whatever it looks like.
    rule(r"n(i)(?![DdQxT])", "n"),  # panel solar
    rule(r"Da*([iV])(?=[O(])", "n"),
    rule(r"c(?=[TP])|c(?<![nve]c)", "j"),  # une température supérieure à 20 °C
    rule(r"c", "n"),
    rule(r"T", "O"),
    *european.sign_rules("nveU"),
    rule(r"[nU](l)", "Z"),
    rule(r"R[Rxj]*([nveg])", "V"),
    rule(r"[Z)xj]([nvega]+)(?!\(Z)", "j"),
    rule(r"[nUe](v(?=[DdQxjn])|g(?=[DPdQxjn]))", "V"),
    rule(r"[eg](?=[DPOdxj])|i", "V"),
    rule(r"[veg](?<![nUveg][veg])", "V"),
    rule(r"a+(?![anU])(?<![nU]a)", "j"),
    rule(r"[nU]([nveg]+|a)", "A"),
    rule(r"[nUA](O)(?=a*[nU])", "L"),
    rule(r"L[nUAa]+L[nUAa]+(L)", "O"),  # Past two complements it is a description and no longer a name.
]
FLAGS = flag_table({**european.FLAGS, "nvegN": NOUN, "aA": NOUN | MODIFIER, "L": NOUN | FUNCTION}, default=FUNCTION)


def breaks(tokens: Tokens) -> NDArray[np.bool_]:
    return np.zeros(len(tokens.ids), np.bool_)


def singular_phrase(phrase: list[str], tags: Mapping[str, str], singular: Callable[[str], str]) -> list[str]:
    """The head and its adjectives become singular. A complement keeps its number: boîte de vitesses."""
    if not phrase or singular(phrase[0]) == phrase[0]:
        return phrase

    def is_link(word: str) -> bool:
        return tags.get(re.sub("['’].*", "'", word), "") in ("O", "T", "P", "D")

    end = next((n for n, word in enumerate(phrase) if n and is_link(word)), None)
    rest = phrase[end or len(phrase) :]
    # After a singular complement, a plural adjective can only belong to the head: noyaux de sable retenus.
    noun = next((n for n, word in enumerate(rest) if word not in tags), len(rest))
    if len(rest) > noun + 1 and not rest[noun].endswith(("s", "x")) and not any(map(is_link, rest[noun + 1 :])):
        rest[noun + 1 :] = map(singular, rest[noun + 1 :])
    return [*map(singular, phrase[:end]), *rest]
