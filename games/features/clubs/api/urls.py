from django.urls import include, path

from games.features.clubs.api import clubs, members, play, pupils

one_club = [
    path("join", members.JoinView.as_view()),
    path("leave", members.LeaveView.as_view()),
    path("members", members.MembersView.as_view()),
    path("members/<str:username>", members.MemberView.as_view()),
    path("bans", members.BansView.as_view()),
    path("bans/<str:username>", members.BanView.as_view()),
    path("pupils", pupils.PupilsView.as_view()),
    path("pupils/<str:username>", pupils.PupilView.as_view()),
    path("pupils/<str:username>/code", pupils.CodeView.as_view()),
    path("pupils/<str:username>/release", pupils.ReleaseView.as_view()),
    path("pupil-names", pupils.NamesView.as_view()),
    path("talk", pupils.TalkView.as_view()),
    path("renew-invite", clubs.InviteView.as_view()),
    path("leaderboard", play.LeaderboardView.as_view()),
    path("tables", play.TablesView.as_view()),
]

urlpatterns = [
    path("clubs/<slug:club_id>/", include(one_club)),
    path("clubs/<slug:club_id>", clubs.ClubView.as_view()),
    path("clubs", clubs.ClubsView.as_view()),
]
