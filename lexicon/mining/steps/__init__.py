"""A mining run, as job steps.

planning     which pairs came and went
linking      per chunk: tokenise, align words
counting     per chunk: what it adds or takes away; then the new totals
touching     which terms are touched; new counts for those whose scores stand
scoring      per group of chunks: propose, gather; per range of terms: judge and store
publishing   one short transaction, then the tidying
"""
