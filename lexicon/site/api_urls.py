from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from lexicon.corpora import api as corpora
from lexicon.inbox import api as inbox
from lexicon.jobs import api as jobs
from lexicon.questions import api as questions
from lexicon.review.api import candidates, decisions
from lexicon.site import api_errors, api_pages
from lexicon.site.lexicons import api as access
from lexicon.termbase.api import entries, exchange, history
from lexicon.translation.api import check, concordance, terms
from lexicon.web.api import schema  # noqa: F401 (importing it registers the token scheme)

app_name = "api"

_of_a_lexicon = [
    path("", access.OneLexicon.as_view(), name="lexicon"),
    path("entries/", entries.Entries.as_view(), name="entries"),
    path("entries/<int:id>/", entries.OneEntry.as_view(), name="entry"),
    path("entries/<int:id>/approval/", entries.Approval.as_view(), name="approval"),
    path("entries/<int:id>/history/", history.EntryHistory.as_view(), name="entry_history"),
    path("changes/", history.Changes.as_view(), name="changes"),
    path("changesets/", history.Changesets.as_view(), name="changesets"),
    path("changesets/<int:number>/undo/", history.Undo.as_view(), name="undo"),
    path("releases/", history.Releases.as_view(), name="releases"),
    path("candidates/", candidates.Candidates.as_view(), name="candidates"),
    path("candidates/<slug:address>/", candidates.OneCandidate.as_view(), name="candidate"),
    path("decisions/", decisions.Decisions.as_view(), name="decisions"),
    path("decisions/bulk/", decisions.BulkDecisions.as_view(), name="bulk_decisions"),
    path("decisions/<int:id>/", decisions.OneDecision.as_view(), name="decision"),
    path("corpora/", corpora.Corpora.as_view(), name="corpora"),
    path("corpora/<int:id>/ingestions/", inbox.Ingestions.as_view(), name="ingestions"),
    path("jobs/", jobs.Jobs.as_view(), name="jobs"),
    path("jobs/<int:id>/", jobs.OneJob.as_view(), name="job"),
    path("jobs/<int:id>/cancel/", jobs.CancelJob.as_view(), name="cancel_job"),
    path("jobs/<int:id>/retry/", jobs.RetryJob.as_view(), name="retry_job"),
    path("imports/", exchange.Imports.as_view(), name="imports"),
    path("imports/preview/", exchange.ImportPreview.as_view(), name="import_preview"),
    path("export/", exchange.Export.as_view(), name="export"),
    path("check/file/", check.CheckFile.as_view(), name="check_file"),
    path("check/segments/", check.CheckSegments.as_view(), name="check_segments"),
    path("terms/", terms.TermsInSegments.as_view(), name="terms"),
    path("glossary/", terms.Glossary.as_view(), name="glossary"),
    path("concordance/", concordance.Concordance.as_view(), name="concordance"),
    path("questions/", questions.Questions.as_view(), name="questions"),
    path("questions/<int:id>/", questions.OneQuestion.as_view(), name="question"),
    path("questions/<int:id>/replies/", questions.Replies.as_view(), name="replies"),
    path("questions/<int:id>/seen/", questions.Seen.as_view(), name="seen"),
    path("questions/<int:id>/answer/", questions.Answer.as_view(), name="answer"),
]
urlpatterns = [
    path("", api_pages.browse, name="browse"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("lexicons/", access.Lexicons.as_view(), name="lexicons"),
    path("lexicons/<slug:lexicon>/", include(_of_a_lexicon)),
    re_path(r"^[\s\S]*/$", api_errors.no_route),
]
