"""Which sections a lesson file has, and which keys each of them takes."""

SOURCES = ("bag", "spinner", "stages", "facts", "variable")
ASKS = ("ask", "success", "find")  # three words for one thing
ASKING = (*ASKS, "until", "prizes")  # with one of these, the notation has something to answer
MARKS = ("marks", "points")
# The keys that describe a problem in the notation.
NOTATION = (*SOURCES, "noun", "draws", "put_back", *ASKS, "given", "until", "prizes", "price")
_EXERCISE = (
    *("id", "deal", "let", "require", "question", "answer", "amount", "mistake", "hint"),
    *("step", "tree", "choose", "explain", *NOTATION, *MARKS, "precision"),
)
HAVE_PARTS = ("question", "exercise", "exam", "exit")
# "top" is what stands under the title, and "part" is a ### heading inside an exercise.
KEYS: dict[str, tuple[str, ...]] = {
    "top": ("idea", "standards", "let"),
    "predict": ("situation", "decision", "ask", "why"),
    "experiment": (
        *("cards", *NOTATION, "trials"),
        *("prompt", "button", "if_success", "if_failure", "counted", "by_hand"),
    ),
    "pool": (),
    "picture": (),
    "derive": ("step", "tree"),
    **dict.fromkeys((*HAVE_PARTS, "part"), _EXERCISE),
    "text": (),
    "bot": (),
    "further": (),
    "teacher": ("mistake", "teach"),
    "labels": (),
}
HEADINGS = [kind for kind in KEYS if kind not in ("top", "part")]
# What stands under one of these keys is lines of the notation, whatever they look like.
TAKE_LINES = ("stages", "facts", "prizes", "variable")


def later_keys(kind: str) -> tuple[str, ...]:
    """The keys that this section lacked in the first release, whose files may use them as words."""
    if kind == "experiment":
        return (*TAKE_LINES, "ask", "find", "until", "price")
    return (*NOTATION, *MARKS, "precision") if kind in ("exercise", "exam", "exit") else ()
