"""Server-sent events. The log in the database is the truth; announcements only make it prompt."""
