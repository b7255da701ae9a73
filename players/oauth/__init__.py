"""OAuth 2 authorization code with PKCE, by django-oauth-toolkit."""
