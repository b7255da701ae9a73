"""The browser client. It plays only through the public API."""
