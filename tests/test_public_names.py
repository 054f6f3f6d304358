"""A program written against a release keeps working, so a public name is added on purpose."""

from pathlib import Path

from cardmath import cambio, five_alive
from tests.helpers import ROOT
from tests.public_names import PACKAGES, RECORD, public_names

PROMISED = set(RECORD.read_text(encoding="utf-8").splitlines())


def test_no_public_name_argument_or_default_has_gone():
    assert PROMISED - set(public_names()) == set()


def test_nothing_has_become_public_by_accident():
    assert set(public_names()) - PROMISED == set(), "if it is meant: python -m tests.public_names"


def test_the_manual_lists_every_name():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    names = {name for package in PACKAGES for name in package.__all__}
    assert {
        name for name in names if f"`{name}`" not in manual and f"`{name}(" not in manual
    } == set()


def test_both_games_have_the_same_shape():
    first, second = (
        {path.stem for path in Path(game.__file__).parent.rglob("*.py")}
        for game in (cambio, five_alive)
    )
    assert {"spec", "game", "view", "position", "reading", "forced", "endings"} <= first & second
    assert set(cambio.__all__) ^ set(five_alive.__all__) == {"Place", "bust_formula"}
