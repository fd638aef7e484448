from django.urls import path

from lexicon.access import views

app_name = "access"

urlpatterns = [
    path("lexicons/new/", views.new_lexicon, name="new_lexicon"),
    path("join/<slug:token>/", views.join, name="join"),
    path("l/<slug:lexicon>/settings/", views.settings, name="settings"),
    path("l/<slug:lexicon>/members/", views.members, name="members"),
    path("l/<slug:lexicon>/members/<int:pk>/", views.member, name="member"),
    path("l/<slug:lexicon>/members/invitations/<int:pk>/revoke/", views.revoke_invitation, name="revoke_invitation"),
]
