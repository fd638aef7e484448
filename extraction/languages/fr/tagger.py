"""French. `romance` has the rules and explains the tags."""

import re
from collections.abc import Sequence
from functools import lru_cache

from extraction.languages.common import european, romance
from extraction.languages.common.wordlists import word_set, word_tags
from extraction.languages.folding import fold_width_and_case
from extraction.tokens import Tokens

_TAGS = word_tags(
    {
        "D": """le la les l' un une des ce cet cette ces son sa ses leur leurs chaque tout toute tous toutes quelque
            quelques plusieurs aucun aucune certains certaines ledit ladite lesdits lesdites dudit desdits desdites
            audit auxdits auxdites dit dite dits dites premier première premiers premières second seconde seconds
            secondes deuxième deuxièmes troisième troisièmes quatrième cinquième sixième dernier dernière autre autres
            même mêmes tel telle tels telles deux trois quatre cinq six sept huit neuf dix multiples seul seule
            différents différentes divers diverses""",
        "O": "de d'",
        "T": "à",
        "c": """supérieur supérieure supérieurs supérieures inférieur inférieure inférieurs inférieures parallèle
            parallèles perpendiculaire perpendiculaires riche pauvre proche identique opposé opposée adjacent
            adjacente""",
        "P": """du au aux dans en sur sous par pour avec sans entre vers chez selon suivant contre depuis pendant avant
            après parmi via dès jusqu' jusque durant comme""",
        "C": "et ou ni mais soit",
        "R": "qui se s' ne n' il elle ils elles on nous vous y lui",
        "x": """que qu' dont où lequel laquelle lesquels lesquelles auquel duquel lorsque lorsqu' quand si afin ainsi
            alors aussi plus moins très pas non outre également environ puis donc tandis c' celui celle ceux celles
            celui-ci celle-ci ceux-ci celles-ci chacun chacune quelconque est sont être étant été a ont ayant avoir peut
            peuvent pouvant doit doivent sera soient était lors sein fait grâce résultant autour partir travers près
            dessus dessous au-dessus au-dessous au-delà sorte manière façon pluralité moyennant précédent précédente
            précédents précédentes respectif respective respectifs respectives correspondant correspondante
            correspondants correspondantes prédéterminé prédéterminée prédéterminés prédéterminées susceptible
            susceptibles capable capables apte aptes égal égale suivante suivantes suivants supplémentaire
            supplémentaires ci-dessus ci-dessous ci-après ci-avant bien déjà encore toujours fig ensuite enfin tant uns
            unes derniers dernières qu conforme conformes etc cependant toutefois souvent jamais parfois ici là beaucoup
            trop assez peu notamment aujourd' hui car ceci cela quel quelle quels quelles ont avait avaient était
            étaient seront serait faut""",
        "V": """comprend comprennent comprenant comporte comportent comportant contient contiennent contenant consiste
            consistant caractérisé caractérisée caractérisés caractérisées présente présentent présentant constitue
            inclut incluant forment formant permet permettant représente compris comprise""",
        "m": "mise mises",
        "N": "présence absence étape étapes majorité moitié totalité",
        "a": """grand grande grands grandes petit petite petits petites haute hautes basse basses faible faibles nouveau
            nouvelle""",
        "n": """aminé aminés élément éléments segment segments courant composant composants aimant solvant levier
            boîtier palier papier acier fichier clavier plancher réservoir tiroir miroir côté côtés extrémité extrémités
            unité unités""",
    }
)
_IDIOMS = european.idiom_pattern(
    """en (?:fonction|cours|vue|raison|forme|présence|cas|termes?|matière|direction|provenance) + d[eu']|des|d, à
    (?:l'aide|base|la suite|la fois|l'intérieur|l'extérieur|proximité|l'égard|l'encontre|savoir|nouveau), par
    (?:l'intermédiaire|rapport|exemple|conséquent|ailleurs|le biais), en (?:réponse|effet|particulier|général|revanche),
    d'abord, d'ailleurs, d'autre part, d'une part, de préférence, au (?:cours|niveau|lieu) + d[eu]|des|d, sous (?:la
    )?forme + de|d, sur la base + d[eu]|des|d, suite + à|au|aux"""
)
# Participles that tie a noun to the rest of its sentence, and never say what kind of thing it is.
_LINKING = re.compile(
    "(?:conçu|choisi|obtenu|muni|pourvu|prévu|défini|décrit|approprié|destiné|adapté|configuré|disposé|situé|utilisé"
    "|souhaité|désiré|spécifié|constitué|formé|agencé|indiqué|mentionné|sélectionné|doté|équipé|prescrit|précité"
    "|susmentionné|représenté|effectué|réalisé|placé|apte|issu|requi)e?s?"
).fullmatch
_ADJECTIVE = re.compile("...(?:ique|[ai]ble|if|ive|eux)s?$").search
_LOOSE_ELISION = re.compile(r"(?<=\b[dl]['’])\s+")
_INVARIABLE = word_set("""données vis bras gaz corps temps poids cours fois mois pas sens repos frais bas gros taux pays
    relais engrais biais palais tamis châssis colis treillis coloris vernis puits concours parcours secours univers""")
_NOUN_ENDING = re.compile(
    r"(?:tion|sion|(?<!eng)age|ité|eur|(?<!ass)ure|ance|ence|(?<!pl|nd|un)ique|ale|(?<!f)aire)s?$"
).search
_ADVERB = re.compile(
    r"(?:[aiu]ve|[ae]lle|ale|que|ble|ère|aire|eure|use|ée?|[ae]m|ite|ate|nte|cte|ile|ide|bre|rte|ète|ale|le)ment$"
).search

breaks = romance.breaks
is_term = european.is_term
recased = european.recaser("fr", _TAGS)


def tokenise(texts: Sequence[str]) -> Tokens:
    return european.tokenise_words(
        list(map(recased, texts)), _tag, _lemma, romance.RULES, romance.FLAGS, _IDIOMS, elides=True
    )


def dictionary_form(text: str) -> str:
    phrase = _LOOSE_ELISION.sub("", recased(text)).split()
    phrase[:1] = [european.uncapitalised(word, european.lemmas("fr")) for word in phrase[:1]]
    return " ".join(romance.singular_phrase(phrase, _TAGS, _singular))


def key(text: str) -> str:
    phrase = romance.singular_phrase(fold_width_and_case(text).split(), _TAGS, _singular)
    return european.joined_key(phrase, text).replace("œ", "oe")


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    if (
        word in _INVARIABLE
        or word.endswith(("corps", "temps", "poids"))
        or len(word) < 4
        or not word.endswith(("s", "x"))
    ):
        return word
    if "-" in word:
        return "-".join(map(_singular, word.split("-")))
    dictionary = european.lemmas("fr")
    lemma = dictionary.get(word)
    if word.endswith("aux") and not word.endswith("eaux"):
        return lemma or f"{word[:-3]}al"
    if word == "fils" or (lemma != word and word[:-1] in dictionary):
        return word[:-1]
    return word if lemma == word or re.search("(?:[aiosuè]s|x)$", word) else word[:-1]


def _lemma(word: str) -> str:
    lower = word.lower()
    return european.lemmas("fr").get(lower) or _singular(lower)


@lru_cache(maxsize=1 << 16)
def _tag(word: str) -> str:
    lower = word.lower()
    if lower in _TAGS and not (word.isupper() and word.isalpha() and len(word) < 4):
        return _TAGS[lower]
    if shape := european.shape_tag(word):
        return shape
    dictionary = european.lemmas("fr")
    if lower.endswith("ment") and f"{lower}s" not in dictionary and _ADVERB(lower):
        return "r" if lower.endswith("iquement") and not lower.startswith(("uni", "prati", "typi")) else "x"
    if _LINKING(lower):
        return "V"
    if _ADJECTIVE(lower) and not lower.startswith("dispositif"):
        return "q"
    if _NOUN_ENDING(lower):
        return "n"
    lemma = dictionary.get(lower, lower)
    if re.search("ée?s?$", lower) or (
        lemma.endswith(("ir", "re")) and re.search("(?:[iu]|i[st]|ert|int)e?s?$", lower) and lemma != _singular(lower)
    ):
        return "e"
    if lower.endswith("ant"):
        return "g"
    if lemma.endswith(("er", "ir", "re")) and lemma == lower:
        return "n" if f"{lower}s" in dictionary or (lower not in dictionary and lower.endswith(("ier", "re"))) else "i"
    if lemma.endswith(("er", "ir", "re")) and lemma != _singular(lower) and not lower.endswith(("ère", "ères")):
        return "v" if lower.endswith(("e", "es")) else "V"
    return "v" if lower.endswith("e") and f"{lower}r" in dictionary else "n"


part_lemma = _lemma
