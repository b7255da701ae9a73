"""Sending the outbox, by mail and by webhook. It sees only what a spectator may."""
