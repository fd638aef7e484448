from django.urls import path

from lexicon.site import concordance, dashboard, deliveries, entry, home, purge_page, withdrawal
from lexicon.site.api import pages as api_pages

app_name = "site"
urlpatterns = [
    path("", home.home, name="home"),
    path("tokens/", api_pages.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", api_pages.revoke_token, name="revoke_token"),
    path("l/<slug:lexicon>/", dashboard.dashboard, name="dashboard"),
    path("l/<slug:lexicon>/backlog/", dashboard.backlog, name="backlog"),
    path("l/<slug:lexicon>/entries/<int:pk>/", entry.entry, name="entry"),
    path("l/<slug:lexicon>/glossary/", deliveries.glossary, name="glossary"),
    path("l/<slug:lexicon>/export/sentences/", deliveries.sentences, name="export_sentences"),
    path("l/<slug:lexicon>/concordance/", concordance.concordance, name="concordance"),
    path("l/<slug:lexicon>/corpora/documents/<int:pk>/withdraw/", withdrawal.withdraw, name="withdraw"),
    path("l/<slug:lexicon>/corpora/<int:pk>/delete/", withdrawal.delete, name="delete_corpus"),
    path("l/<slug:lexicon>/corpora/purges/", purge_page.purges, name="purges"),
]
