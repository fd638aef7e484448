"""From linked text to scored term pairs.

Work alternates between chunks of text and ranges of terms, so that either can be spread over workers:

    chunk:  propose   which target spans might translate a term       (paper.py, wide.py)
    terms:  shortlist the best few proposals of each term             (shortlist.py)
    chunk:  gather    what every occurrence says about those          (evidence.py)
    terms:  describe and judge them                                   (features.py, ranking.py)
"""
