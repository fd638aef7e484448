from typing import Any

from lexicon import commands
from lexicon.errors import UserError


class Command(commands.Command):
    help = "Compile the mining and clustering code now, on every core. Otherwise that happens at its first use."
    uses_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        import numpy as np
        from scipy.sparse import csr_array

        from clustering.direct import direct
        from clustering.documents import Document
        from clustering.graph.features import feature_counts
        from extraction.compiling import compile_all

        if not compile_all():
            raise UserError("The mining code could not be compiled. The cause is above.")
        feature_counts([Document("en", "pump")])
        direct(csr_array(np.eye(2)), 2, trials=1)
