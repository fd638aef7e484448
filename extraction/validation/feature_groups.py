"""The features of each method, in the groups that explanations and the ablation use."""

CHARACTER_FEATURES = (
    "shared_script",
    "han_shared",
    "han_lost",
    "han_added",
    "latin_shared",
    "latin_lost",
    "latin_added",
    "tokens_per_part",
)

FEATURE_GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "paper": {
        "Frequency band of the term": ("source_band",),
        "Frequency band of the translation": ("target_band",),
        "Translation probability": ("probability",),
        "Rank in the phrase table": ("rank",),
        "Frequency band of the pair": ("pair_band",),
        "Few sentences lack the translation": ("small_difference",),
        "Number of candidates": ("candidates",),
        "Agrees with the word links": ("consistent",),
        "Built from its parts' translations": ("composition",),
    },
    "wide": {
        "Translates all of the term": (
            *("term_covered_least", "term_covered_mean", "term_left_out"),
            *("term_word_covered", "term_word_established", "term_word_missed", "term_word_linked"),
        ),
        "Adds nothing to the term": (
            *("span_covered_least", "span_covered_mean", "span_share_least", "span_belongs_least", "span_belongs_mean"),
            *("first_belongs", "last_belongs", "span_word_covered", "span_word_established", "span_word_linked"),
        ),
        "Leaves nothing out at its edges": ("before_belongs", "after_belongs", "before_strength", "after_strength"),
        "Agrees with the word links": (
            *("linked", "linked_away", "links_held", "before_linked_away", "after_linked_away", "consistent"),
            *("term_linked", "term_linked_away", "term_before_linked", "term_after_linked"),
        ),
        "Whole words of the right kind": (
            *("starts_word", "ends_word", "starts_term", "ends_term", "cuts_term_before", "cuts_term_after"),
            *("function_edge", "function_inside", "ends_in_noun", "starts_with_verb", "break_before", "break_after"),
            *("starts_with_noun", "noun_phrase", "term_ends_in_noun", "term_starts_with_verb"),
            *("term_break_before", "term_break_after"),
        ),
        "Inside a longer term": ("nested_before", "nested_after", "term_cuts_before", "term_cuts_after"),
        "Same reference sign or neighbour": ("same_before", "same_after"),
        "Occur together": (
            *("term_rarity", "pair_rarity", "share_of_term", "share_of_target", "link_rarity", "link_rarity_most"),
        ),
        "In its place in a close translation": (
            *("neighbours_follow", "neighbours_linked", "displacement", "sentence_brevity"),
        ),
        "Of a fitting length": ("length_ratio", "word_ratio", "term_brevity", "source_spaced", "target_spaced"),
        "Stands out among its rivals": ("votes", "wins", "fit_behind_best"),
        "Phrase table": ("probability", "composition"),
        "Shared characters": (*CHARACTER_FEATURES, "digits_differ"),
        "Approved entries for its parts": ("approved_parts",),
    },
}
