from django.urls import path

from lexicon.corpora.concordance import search
from lexicon.corpora.views import corpora, documents

app_name = "corpora"
urlpatterns = [
    path("l/<slug:lexicon>/concordance/", search.concordance, name="concordance"),
    path("l/<slug:lexicon>/corpora/", corpora.corpora, name="corpora"),
    path("l/<slug:lexicon>/corpora/new/", corpora.new_corpus, name="new_corpus"),
    path("l/<slug:lexicon>/corpora/<int:pk>/", corpora.corpus, name="corpus"),
    path("l/<slug:lexicon>/corpora/<int:pk>/families/", corpora.families, name="families"),
    path("l/<slug:lexicon>/corpora/<int:pk>/settings/", corpora.corpus_settings, name="settings"),
    path("l/<slug:lexicon>/corpora/families/<int:pk>/", documents.family, name="family"),
    path("l/<slug:lexicon>/corpora/documents/<int:pk>/", documents.document, name="document"),
    path("l/<slug:lexicon>/corpora/originals/<int:pk>/", documents.original, name="original"),
    path("l/<slug:lexicon>/corpora/alignments/<int:pk>/", documents.alignment, name="alignment"),
    path("l/<slug:lexicon>/corpora/pairs/<int:pk>/", documents.pair, name="pair"),
]
