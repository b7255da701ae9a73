"""Everything about games. Imports point from api, admin and tasks down to the pure rules."""
