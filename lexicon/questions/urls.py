from django.urls import path

from lexicon.questions import views

app_name = "questions"
urlpatterns = [
    path("l/<slug:lexicon>/questions/", views.questions, name="questions"),
    path("l/<slug:lexicon>/questions/new/", views.ask, name="ask"),
    path("l/<slug:lexicon>/questions/<int:pk>/", views.question, name="question"),
    path("l/<slug:lexicon>/questions/<int:pk>/answer/", views.answer, name="answer"),
    path("l/<slug:lexicon>/questions/<int:pk>/entries/", views.find_entries, name="find_entries"),
]
