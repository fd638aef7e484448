from django.urls import path

from lexicon.termbase.exchange import views as exchange
from lexicon.termbase.views import approvals, browsing, editing, history, selections, subject_fields, worklists

app_name = "termbase"
urlpatterns = [
    path("l/<slug:lexicon>/entries/", browsing.entries, name="entries"),
    path("l/<slug:lexicon>/entries/new/", editing.new_entry, name="new_entry"),
    path("l/<slug:lexicon>/entries/<int:pk>/edit/", editing.edit_entry, name="edit_entry"),
    path("l/<slug:lexicon>/entries/<int:pk>/split/", editing.split_entry, name="split_entry"),
    path("l/<slug:lexicon>/entries/<int:pk>/retire/", editing.retire_entry, name="retire_entry"),
    path("l/<slug:lexicon>/entries/<int:pk>/restore/", editing.restore_entry, name="restore_entry"),
    path("l/<slug:lexicon>/entries/edit/", selections.bulk_edit, name="bulk_edit"),
    path("l/<slug:lexicon>/entries/merge/", selections.merge, name="merge"),
    path("l/<slug:lexicon>/entries/copy/", selections.copy, name="copy"),
    path("l/<slug:lexicon>/approvals/", approvals.approvals, name="approvals"),
    path("l/<slug:lexicon>/duplicates/", worklists.duplicates, name="duplicates"),
    path("l/<slug:lexicon>/conflicts/", worklists.conflicts, name="conflicts"),
    path("l/<slug:lexicon>/conflicts/settle/", worklists.settle_verdicts, name="settle_verdicts"),
    path("l/<slug:lexicon>/fields/", subject_fields.fields, name="fields"),
    path("l/<slug:lexicon>/fields/<int:pk>/", subject_fields.field, name="field"),
    path("l/<slug:lexicon>/history/", history.changesets, name="history"),
    path("l/<slug:lexicon>/history/<int:number>/", history.changeset, name="changeset"),
    path("l/<slug:lexicon>/history/<int:number>/undo/", history.undo, name="undo"),
    path("l/<slug:lexicon>/releases/", history.releases, name="releases"),
    path("l/<slug:lexicon>/releases/compare/", history.compare, name="compare"),
    path("l/<slug:lexicon>/import/", exchange.upload, name="import"),
    path("l/<slug:lexicon>/import/preview/", exchange.preview, name="import_preview"),
    path("l/<slug:lexicon>/export/", exchange.export, name="export"),
]
