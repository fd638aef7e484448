from django.urls import path

from lexicon.inbox import views

app_name = "inbox"
urlpatterns = [
    path("l/<slug:lexicon>/inbox/", views.overview, name="inbox"),
    path("l/<slug:lexicon>/inbox/<int:pk>/", views.corpus_inbox, name="corpus"),
    path("l/<slug:lexicon>/inbox/<int:pk>/upload/", views.upload, name="upload"),
    path("l/<slug:lexicon>/inbox/<int:pk>/read/", views.read_now, name="read_now"),
    path("l/<slug:lexicon>/inbox/<int:pk>/stop/", views.stop_watching, name="stop_watching"),
    path("l/<slug:lexicon>/corpora/documents/<int:pk>/link/", views.link, name="link"),
    path("l/<slug:lexicon>/corpora/documents/<int:pk>/unlink/", views.unlink, name="unlink"),
]
