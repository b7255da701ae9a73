from django.contrib.auth.views import LoginView
from django.urls import path, re_path
from oauth2_provider.views import RevokeTokenView, TokenView

from players.oauth.views import ConsentView, refusing_nul

app_name = "oauth"

urlpatterns = [
    path(
        "login", LoginView.as_view(template_name="players/login.html", next_page="/"), name="login"
    ),
    re_path(r"^authorize/?$", refusing_nul(ConsentView.as_view()), name="authorize"),
    re_path(r"^token/?$", refusing_nul(TokenView.as_view()), name="token"),
    re_path(r"^revoke/?$", refusing_nul(RevokeTokenView.as_view()), name="revoke"),
]
