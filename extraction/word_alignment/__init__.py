"""Links the words of sentence pairs."""
