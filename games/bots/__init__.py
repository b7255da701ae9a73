"""Computer players. They are pure, and are handed only a seat's view and the public log."""
