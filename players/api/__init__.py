"""The routes for accounts, and the base that every route of the API is built on."""
