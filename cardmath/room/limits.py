"""Every limit of a room. docs/room.md states them."""

MOST_STUDENTS = 60  # in one class
MOST_FRIENDS = MOST_SEATS = 6
MOST_GROUPS = 500  # classes and friends' tables, past ones included
MOST_LESSONS = 60  # that one class keeps
MOST_TOURNAMENTS = 50  # in one lesson
LONGEST_NAME = 24

MOST_SOCKETS = 900  # open pages
MOST_CONNECTIONS = 4_000  # those, and the sockets that fetch files or have not been let in
IDLE_SECONDS = 2  # and then a socket that has fetched a file is closed
MOST_TABS = 4  # of one student
MOST_STRANGERS = 200  # sockets that have not yet given a right code
MOST_NAMELESS = 100  # pages in one class that have given its code, but no name
MESSAGE_BYTES = 16_000
TEACHERS_MESSAGE_BYTES = 6_000_000  # it may hold a lesson's file, with its pictures
LONGEST_READ = 400_000  # bytes of anyone else's message. A longer one closes their socket.
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 25, 100

FREE_GUESSES, SECONDS_A_GUESS = 40, 2.0  # from one address
ALL_FREE_GUESSES, SECONDS_ANY_GUESS = 400, 0.5  # from all of them
SECONDS_BEFORE_A_BOT = 15.0  # takes the seat of a player whose connection has closed
SECONDS_TO_MOVE = 90.0  # and then a bot plays for someone who keeps other people waiting
