"""The errors of `clustering`, which knows nothing of the site's languages, as messages."""

from collections.abc import Iterator
from contextlib import contextmanager

from clustering.documents import ClusteringError
from lexicon.errors import UserError
from lexicon.messages import Message, message

# This list puts them in the catalogues, and a test keeps it complete.
CAUSES = [
    message("The seed must be 0 or more."),
    message("The least number of documents for a word must be 1 or more."),
    message("The threshold %(name)s must be above 0 and at most 1."),
    message("Embeddings work with the graph method only."),
    message("The direct method needs the number of clusters; the graph method can choose it."),
    message("The number of clusters must be from 1 to %(limit)s."),
    message("There is no method %(method)s; choose from %(methods)s."),
    message("Cannot make %(wanted)s clusters: the number of documents that can be told apart is only %(usable)s."),
    message("There is nothing to cluster by: no two documents have a word in common."),
    message("The two languages have no words in common that tell documents apart."),
    message("The paper's methods take up to %(limit)s documents; use the graph method."),
    message("There is nothing to cluster: no document has any words."),
    message("The encoder %(model)s cannot be loaded: %(cause)s"),
    message('Embeddings need an optional extra: run pip install ".[embeddings]" in the checkout.'),
    message(
        "The paper's methods need documents in exactly two languages, and these are in %(languages)s. The "
        "graph method takes any number."
    ),
    message("There are more than %(limit)s word pairs. Raise beta, or the least number of documents for a word."),
    message("There are more than %(limit)s word pairs. Raise alpha."),
]


@contextmanager
def as_user_errors() -> Iterator[None]:
    try:
        yield
    except ClusteringError as error:
        raise UserError(Message(error.pattern, error.values)) from error
