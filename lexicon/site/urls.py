from django.urls import path

from lexicon.site import api_pages, dashboard, entry, home, search
from lexicon.site.failures import views as failures
from lexicon.site.lexicons import views as lexicons

app_name = "site"
urlpatterns = [
    path("", home.home, name="home"),
    path("search/", search.search, name="search"),
    path("tokens/", api_pages.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", api_pages.revoke_token, name="revoke_token"),
    path("l/<slug:lexicon>/", dashboard.dashboard, name="dashboard"),
    path("l/<slug:lexicon>/jobs/failed/", failures.failed_jobs, name="failed_jobs"),
    path("l/<slug:lexicon>/inbox/set-aside/", failures.set_aside, name="set_aside"),
    path("l/<slug:lexicon>/entries/<int:pk>/", entry.entry, name="entry"),
    path("lexicons/new/", lexicons.new_lexicon, name="new_lexicon"),
    path("join/<slug:token>/", lexicons.join, name="join"),
    path("l/<slug:lexicon>/settings/", lexicons.settings, name="settings"),
    path("l/<slug:lexicon>/members/", lexicons.members, name="members"),
    path("l/<slug:lexicon>/members/<int:pk>/", lexicons.member, name="member"),
    path("l/<slug:lexicon>/members/invitations/<int:pk>/revoke/", lexicons.revoke_invitation, name="revoke_invitation"),
]
