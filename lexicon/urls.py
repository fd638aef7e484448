from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from lexicon.operations import health
from lexicon.site import accounts, preferences

admin.autodiscover()
# The admin's own form has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler400 = "lexicon.inbox.views.bad_request"
urlpatterns = [
    path("health/", health.health, name="health"),
    path("welcome/<str:token>/", accounts.first_account, name="first_account"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("language/", preferences.choose_language, name="choose_language"),
    path("accounts/password/reset/", accounts.reset_password),
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include("lexicon.site.api_urls")),
    path("", include("lexicon.jobs.urls")),
    path("", include("lexicon.termbase.urls")),
    path("", include("lexicon.corpora.urls")),
    path("", include("lexicon.topics.urls")),
    path("", include("lexicon.mining.urls")),
    path("", include("lexicon.review.urls")),
    path("", include("lexicon.translation.urls")),
    path("", include("lexicon.questions.urls")),
    path("", include("lexicon.inbox.urls")),
    path("", include("lexicon.operations.urls")),
    path("", include("lexicon.notifications.urls")),
    path("", include("lexicon.site.urls")),
]
