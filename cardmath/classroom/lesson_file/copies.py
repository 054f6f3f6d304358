"""A lesson as one text that holds its pictures: the teacher's copy, and the students'."""

from functools import lru_cache

from cardmath.classroom.lesson_file import pictures
from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.mathematics import MATH, pieces, typeset
from cardmath.classroom.lesson_file.pictures import MOST_PICTURE_BYTES, MOST_PICTURES, Picture
from cardmath.classroom.lesson_file.sorting import sections_of
from cardmath.classroom.lesson_file.tidying import lines_of


def whole_copy(source: str, beside: pictures.Beside, faults: Faults) -> str:
    """The text as it was typed, and after it each picture that it names."""
    text, inside = pictures.taken_apart(source)
    lines = lines_of(text, Faults())
    tidy = "\n".join(line.text for line in lines)
    places = {name: at for at, name in reversed(list(pictures.named_in(tidy)))}
    kept: dict[str, Picture] = {}
    for count, name in enumerate(sorted(places, key=places.__getitem__)[: MOST_PICTURES + 1], 1):
        with faults.at(lines[tidy.count("\n", 0, places[name])].number, is_blemish=True):
            picture = pictures.found(name, inside, beside, places)
            size = sum(len(each.content) for each in (*kept.values(), picture))
            if count > MOST_PICTURES or size > MOST_PICTURE_BYTES:
                raise pictures.too_large()
            kept[name] = picture
    return pictures.put_together(text, kept)


def check_latex(source: str, faults: Faults) -> None:
    lines = lines_of(source, Faults())
    tidy = "\n".join(line.text for line in lines)
    for piece in pieces(tidy):
        if piece.kind == MATH:
            with faults.at(lines[tidy.count("\n", 0, piece.start)].number, is_blemish=True):
                typeset(piece.latex, piece.is_displayed)


@lru_cache(maxsize=16)
def students_copy(source: str) -> str:
    """Without comments, the teacher's section, and the pictures that only those have."""
    kinds = {section.line: section.kind for section in sections_of(source, Faults())}
    kept, kind = [], "top"
    for line in lines_of(source, Faults()):
        kind = kinds.get(line.number, kind)
        if kind != "teacher":
            kept.append(line.text)
    text, every = "\n".join(kept).strip() + "\n", pictures_in(source)
    names = [name for _, name in pictures.named_in(text) if name in every]
    return pictures.put_together(text, {name: every[name] for name in names})


@lru_cache(maxsize=16)
def pictures_in(source: str) -> dict[str, Picture]:
    """By the names that HTML gives them."""
    inside = pictures.taken_apart(source)[1]
    return {
        picture.name: picture for picture in map(Picture, inside.values()) if picture.media_type
    }
