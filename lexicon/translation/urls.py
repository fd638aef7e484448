from django.urls import path

from lexicon.translation import views
from lexicon.translation.check.views import report, switches

app_name = "translation"
urlpatterns = [
    path("l/<slug:lexicon>/check/", report.check, name="check"),
    path("l/<slug:lexicon>/check/settings/", switches.settings, name="check_settings"),
    path("l/<slug:lexicon>/check/entries/<int:pk>/", switches.switch_entry, name="switch_entry"),
    path("l/<slug:lexicon>/glossary/", views.glossary, name="glossary"),
    path("l/<slug:lexicon>/export/sentences/", views.sentences, name="export_sentences"),
]
