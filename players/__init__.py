"""Accounts, tokens, preferences and the outbox. It knows nothing about games."""
