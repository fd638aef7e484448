from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include("lexicon.site.api_urls")),
    path("", include("lexicon.access.urls")),
    path("", include("lexicon.jobs.urls")),
    path("", include("lexicon.termbase.urls")),
    path("", include("lexicon.corpora.urls")),
    path("", include("lexicon.topics.urls")),
    path("", include("lexicon.mining.urls")),
    path("", include("lexicon.inbox.urls")),
    path("", include("lexicon.site.urls")),
]
