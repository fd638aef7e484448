"""The optional sentence encoder."""

from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from clustering.documents import ClusteringError


def is_installed() -> bool:
    return find_spec("sentence_transformers") is not None


def encode(texts: Sequence[str], model: str) -> NDArray[np.float64]:
    """`model` is a name on the Hugging Face hub, or a folder. The model is fetched; the texts never leave."""
    if not is_installed():
        raise ClusteringError('Embeddings need an optional extra: run pip install ".[embeddings]" in the checkout.')
    from sentence_transformers import SentenceTransformer

    try:
        encoder = SentenceTransformer(model, trust_remote_code=False)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ClusteringError("The encoder %(model)s cannot be loaded: %(cause)s", model=model, cause=cause) from error
    return np.asarray(encoder.encode(list(texts), show_progress_bar=False), dtype=np.float64)
