from django.urls import path

from lexicon.review.views import bulk, candidates, decisions, flags, queue

app_name = "review"
urlpatterns = [
    path("l/<slug:lexicon>/queue/", queue.queue, name="queue"),
    path("l/<slug:lexicon>/queue/step/", queue.queue_step, name="queue_step"),
    path("l/<slug:lexicon>/queue/size/", queue.queue_size, name="queue_size"),
    path("l/<slug:lexicon>/queue/bulk/", bulk.bulk, name="bulk"),
    path("l/<slug:lexicon>/decisions/", decisions.decisions, name="decisions"),
    path("l/<slug:lexicon>/decisions/<int:pk>/reopen/", decisions.reopen_decision, name="reopen"),
    path("l/<slug:lexicon>/decisions/comments/", decisions.comments, name="comments"),
    path("l/<slug:lexicon>/decisions/assignments/", decisions.assignments, name="assignments"),
    path("l/<slug:lexicon>/decisions/assignments/<int:pk>/release/", decisions.release_assignments, name="unassign"),
    path("l/<slug:lexicon>/flags/", flags.flags, name="flags"),
    path("l/<slug:lexicon>/flags/<int:pk>/dismiss/", flags.dismiss, name="dismiss_flag"),
    path("l/<slug:lexicon>/corpora/<int:pk>/candidates/", candidates.candidates, name="candidates"),
    path("l/<slug:lexicon>/corpora/candidates/", candidates.candidates, name="all_candidates"),
    path("l/<slug:lexicon>/corpora/candidates/<slug:address>/", candidates.candidate, name="candidate"),
    path("l/<slug:lexicon>/entries/<int:pk>/evidence/", candidates.evidence, name="evidence"),
]
