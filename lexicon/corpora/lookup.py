from lexicon.access.models import Lexicon
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError


def corpus_named(lexicon: Lexicon, name: str) -> Corpus:
    corpus = lexicon.corpora.filter(name=name).first()
    if corpus is None:
        names = ", ".join(lexicon.corpora.order_by("name").values_list("name", flat=True)[:20]) or "none"
        raise UserError(f"The lexicon {lexicon.name} has no corpus named {name}. Its corpora: {names}.")
    return corpus
