"""Word lists are written as strings with spaces, which are easier to read and edit than lists of literals."""

from collections.abc import Mapping


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def word_tags(lists: Mapping[str, str]) -> dict[str, str]:
    """From {tag: words} to {word: tag}. A later list overrides an earlier one."""
    return {word: tag for tag, words in lists.items() for word in words.split()}
