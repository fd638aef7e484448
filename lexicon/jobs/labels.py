"""What people are shown for the names that jobs store. Here, so that a page need not import the steps."""

from lexicon.messages import Message, Text, in_context, message

_STEPS = {
    message("Collecting the files"): "inbox.collect",
    message("Reading files"): "inbox.open_report corpora.plan_reading corpora.read",
    message("Grouping the documents into families"): "corpora.admit",
    message("Aligning sentences"): "corpora.plan_alignment corpora.align",
    message("Storing the sentence pairs"): "corpora.publish_batch",
    message("Indexing the sentences"): "corpora.plan_index corpora.build_index_segment",
    message("Clearing up"): "corpora.clear_up",
    message("Filing the files away"): "inbox.file_away",
    message("Linking"): "corpora.link",
    message("Unlinking"): "corpora.unlink",
    message("Withdrawing"): "corpora.withdraw purge.remember",
    message("Deleting the corpus"): "corpora.delete",
    in_context("step", "Clustering"): "topics.cluster",
    message("Placing documents in clusters"): "topics.place",
    message("Planning the run"): "mining.start_run",
    message("Planning the chunks"): "mining.plan_chunks",
    message("Tokenising"): "mining.tokenise",
    message("Aligning words"): "mining.align_words mining.merge_wave",
    message("Extracting phrases"): "mining.count_chunk",
    message("Revising old text"): "mining.revise_chunk",
    message("Adding up the counts"): "mining.plan_counts mining.recount mining.add_up mining.store_phrases",
    message("Proposing translations"): "mining.plan_scoring mining.propose mining.shortlist",
    message("Gathering evidence"): "mining.gather",
    message("Validating candidates"): "mining.validate",
    message("Publishing the run"): "mining.publish",
    message("Tidying up"): "mining.archive_candidates mining.drop_old_phrases mining.tidy",
    message("Updating the queue"): "review.settle_queue",
    message("Raising flags"): "review.raise_flags",
    message("Training on the decisions"): "mining.train",
    message("Importing entries"): "termbase.import",
    message("Writing the change"): (
        "termbase.undo termbase.edit termbase.copy termbase.answer_proposals termbase.approve_proposal "
        "termbase.rename_field termbase.change_field"
    ),
    message("Erasing quotations and files"): "purge.erase purge.restart",
    message("Clearing past runs"): "purge.clear_runs",
    message("Searching for what is left"): "purge.go_on purge.search",
    message("Rewriting the database's files"): "purge.compact",
}
STEP_LABELS: dict[str, Text] = {name: label for label, names in _STEPS.items() for name in names.split()}

REPORT_CAPTIONS: dict[str, Message] = {}
