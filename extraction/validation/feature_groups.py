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
        "Translates all of the term": ("term_covered_least", "term_covered_mean", "term_left_out"),
        "Adds nothing to the term": (
            *("span_covered_least", "span_covered_mean", "span_share_least", "span_belongs_least", "span_belongs_mean"),
            *("first_belongs", "last_belongs"),
        ),
        "Leaves nothing out at its edges": ("before_belongs", "after_belongs", "before_strength", "after_strength"),
        "Agrees with the word links": (
            "linked",
            "linked_away",
            "links_held",
            "before_linked_away",
            "after_linked_away",
            "consistent",
        ),
        "Whole words of the right kind": (
            *("starts_word", "ends_word", "starts_term", "ends_term", "cuts_term_before", "cuts_term_after"),
            *("function_edge", "function_inside", "ends_in_noun", "starts_with_verb", "break_before", "break_after"),
        ),
        "Inside a longer term": ("nested_before", "nested_after"),
        "Same reference sign or neighbour": ("same_before", "same_after"),
        "Occur together": ("term_rarity", "pair_rarity", "share_of_term", "share_of_target", "link_rarity"),
        "Stands out among its rivals": ("votes", "wins", "fit_behind_best"),
        "Phrase table": ("probability", "composition"),
        "Shared characters": CHARACTER_FEATURES,
        "Approved entries for its parts": ("approved_parts",),
    },
}
