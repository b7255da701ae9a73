from players.limits import DAY, HOUR, Limit

MAX_MEMBERS = 500
MAX_PUPILS = 200
MAX_PUPILS_AT_ONCE = 100
MAX_BANS = 1000
MAX_CLUBS_A_PLAYER = 50
MAX_WAITING_TABLES = 100  # closing a club cancels them all in one transaction

NEW_CLUBS_BY_PLAYER = Limit("club", 20, DAY)
NEW_PUPILS_BY_PLAYER = Limit("pupil", 500, DAY)
PUPIL_CHANGES_BY_PLAYER = Limit("pupil-change", 600, HOUR)
# These put entries in other people's inboxes.
JOINS_BY_PLAYER = Limit("club-join", 100, DAY)
CHANGES_BY_PLAYER = Limit("club-change", 120, HOUR)
SEATINGS_OF_ONE_PLAYER = Limit("club-seating", 30, DAY)  # by one organiser
