"""Background work. The database is the to-do list; what is here only makes it prompt."""
