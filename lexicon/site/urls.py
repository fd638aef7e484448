from django.urls import path

from lexicon.site import dashboard, entry, home

app_name = "site"
urlpatterns = [
    path("", home.home, name="home"),
    path("l/<slug:lexicon>/", dashboard.dashboard, name="dashboard"),
    path("l/<slug:lexicon>/backlog/", dashboard.backlog, name="backlog"),
    path("l/<slug:lexicon>/entries/<int:pk>/", entry.entry, name="entry"),
]
