from django.urls import path

from lexicon.translation import views
from lexicon.translation.check import views as check

app_name = "translation"
urlpatterns = [
    path("l/<slug:lexicon>/check/", check.check, name="check"),
    path("l/<slug:lexicon>/glossary/", views.glossary, name="glossary"),
    path("l/<slug:lexicon>/export/sentences/", views.sentences, name="export_sentences"),
]
