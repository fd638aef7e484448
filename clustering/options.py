from dataclasses import dataclass

from clustering.documents import ClusteringError

METHODS = ("graph", "direct", "star")
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MOST_CLUSTERS = 1000


@dataclass(frozen=True)
class Options:
    method: str = "graph"
    clusters: int | None = None  # Star finds its own number, and the graph method can.
    model: str = ""  # A sentence encoder's name on the Hugging Face hub, or its folder.
    alpha: float = 0.7  # The least likeness in spelling of an orthographic pair.
    beta: float = 0.9  # The least cosine of a thematic pair.
    sigma: float = 0.1  # The least cosine of a document with its star's centre.
    min_documents: int = 1  # A word in fewer documents makes no thematic pair.
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ClusteringError(
                "There is no method %(method)s; choose from %(methods)s.",
                method=repr(self.method),
                methods=", ".join(METHODS),
            )
        if self.clusters is not None and not 1 <= self.clusters <= MOST_CLUSTERS:
            raise ClusteringError("The number of clusters must be from 1 to %(limit)s.", limit=f"{MOST_CLUSTERS:,}")
        if self.method == "direct" and self.clusters is None:
            raise ClusteringError("The direct method needs the number of clusters; the graph method can choose it.")
        if self.model and self.method != "graph":
            raise ClusteringError("Embeddings work with the graph method only.")
        for name in ("alpha", "beta", "sigma"):
            if not 0 < getattr(self, name) <= 1:
                raise ClusteringError("The threshold %(name)s must be above 0 and at most 1.", name=name)
        if self.min_documents < 1:
            raise ClusteringError("The least number of documents for a word must be 1 or more.")
        if self.seed < 0:
            raise ClusteringError("The seed must be 0 or more.")
