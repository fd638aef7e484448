"""From linked text to scored term pairs. `extraction.methods` puts the stages in order."""
