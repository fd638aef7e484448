"""Spanish. `romance` has the rules and explains the tags."""

import re
from collections.abc import Sequence
from functools import lru_cache

from extraction.languages.common import european, romance
from extraction.languages.common.wordlists import word_set, word_tags
from extraction.languages.folding import fold_width_and_case, search_key
from extraction.tokens import Tokens

_TAGS = word_tags(
    {
        "D": """el la los las un una unos unas este esta estos estas ese esa esos esas aquel aquella su sus cada todo
            toda todos todas algún alguna algunos algunas ningún ninguna varios varias cualquier dicho dicha dichos
            dichas citado citada citados citadas mencionado mencionada primer primero primera primeros primeras segundo
            segunda segundos segundas tercer tercero tercera cuarto cuarta quinto quinta último última otro otra otros
            otras mismo misma mismos mismas tal tales ambos ambas dos tres cuatro cinco seis siete ocho nueve diez cuyo
            cuya cuyos cuyas muchos muchas diferentes diversos diversas""",
        "O": "de",
        "T": "a",
        "c": """superior superiores inferior inferiores paralelo paralela perpendicular rico rica opuesto opuesta
            adyacente""",
        "P": """del al en sobre bajo por para con sin entre hacia según contra desde durante hasta mediante tras ante
            como""",
        "C": "y e o u ni pero",
        "R": "que se le les lo no nos",
        "x": """cual cuales donde cuando si porque así también además más menos muy ya aún tanto uno cualquiera es son
            ser siendo sido está están estar estando ha han hay haber puede pueden debe deben sea sean era fue través
            dentro fuera encima debajo alrededor cerca antes después respecto acuerdo manera pluralidad anteriores
            precedente precedentes respectivo respectiva respectivos respectivas correspondiente correspondientes
            predeterminado predeterminada predeterminados predeterminadas capaz capaces igual siguiente siguientes
            adicional adicionales él ella ellos ellas ello esto sí solo sólo mientras entonces fig""",
        "V": """comprende comprenden incluye incluyen tiene tienen contiene contienen consiste presenta presentan
            permite caracterizado caracterizada caracterizados caracterizadas""",
        "m": "puesta",
        "N": "presencia ausencia etapa etapas mayoría mitad totalidad",
        "a": "gran grandes pequeño pequeña alta alto altas altos baja nuevo nueva",
    }
)
_IDIOMS = european.idiom_pattern(
    """en (?:función|forma|presencia|caso|lugar|vez) + del?, por (?:medio|parte) + del?, a (?:base|partir|lo largo) +
    del?, por (?:ejemplo|lo tanto|consiguiente), en (?:respuesta|relación|particular|general), sin embargo, con el fin,
    a fin + de, a continuación, a la vez"""
)
# Participles that tie a noun to the rest of its sentence, and never say what kind of thing it is.
_LINKING = re.compile(
    "(?:configurad|adaptad|destinad|dispuest|situad|provist|obtenid|seleccionad|elegid|definid|descrit|utilizad|desead"
    "|constituid|formad|indicad|dotad|equipad|adecuad|apropiad|previst|diseñad)[oa]s?"
).fullmatch
_INVARIABLE = word_set("""datos gas análisis virus chasis dosis síntesis prótesis tesis lunes""")

breaks = romance.breaks
is_term = european.is_term
recased = european.recaser("es", _TAGS)


def tokenise(texts: Sequence[str]) -> Tokens:
    return european.tokenise_words(list(map(recased, texts)), _tag, _lemma, romance.RULES, romance.FLAGS, _IDIOMS)


def dictionary_form(text: str) -> str:
    phrase = recased(text).split()
    phrase[:1] = [european.uncapitalised(word, european.lemmas("es")) for word in phrase[:1]]
    return " ".join(romance.singular_phrase(phrase, _TAGS, _singular))


def key(text: str) -> str:
    return european.joined_key(romance.singular_phrase(fold_width_and_case(text).split(), _TAGS, _singular), text)


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    if word in _INVARIABLE or len(word) < 4 or not word.endswith(("as", "es", "os")):
        return word
    lemma = european.lemmas("es").get(word, "")
    if lemma == word:
        return word
    if word.endswith("iones"):
        return f"{word[:-5]}ión"
    if word.endswith("es") and search_key(lemma) in (search_key(word[:-2]), f"{search_key(word[:-3])}z"):
        return lemma  # It knows where the accent goes: imágenes, imagen.
    return word[:-2] if re.search("(?:[ao]r|al|il|ad)es$", word) else word[:-1]


def _lemma(word: str) -> str:
    lower = word.lower()
    return european.lemmas("es").get(lower) or _singular(lower)


@lru_cache(maxsize=1 << 16)
def _tag(word: str) -> str:
    lower = word.lower()
    if lower in _TAGS and not (word.isupper() and len(word) < 4):
        return _TAGS[lower]
    if shape := european.shape_tag(word):
        return shape
    if lower.endswith("mente") and len(lower) > 7:
        return "r" if lower.endswith("icamente") and not lower.startswith(("úni", "prácti", "típi", "bási")) else "x"
    if _LINKING(lower):
        return "V"
    if lower.endswith(("ble", "bles")) and len(lower) > 7:
        return "q"
    if re.search("..(?:ando|iendo|yendo|ndose|[aei]rse)$", lower) and lower not in ("comando", "mando"):
        return "V"
    if re.search("..(?:[ai]d|uest)[oa]s?$", lower):
        return "e"
    dictionary = european.lemmas("es")
    lemma = dictionary.get(lower, "")
    if not lemma.endswith(("ar", "er", "ir")):
        return "v" if lower.endswith("a") and f"{lower}r" in dictionary else "n"
    if lemma == lower:
        return (
            "i"
            if any(f"{lower[:-2]}{ending}" in dictionary for ending in ("ando", "iendo")) and not lower.endswith("ular")
            else "n"
        )
    return "n" if lemma == _singular(lower) else "v" if lower.endswith(("a", "e", "o", "as", "es", "os")) else "V"


part_lemma = _lemma
