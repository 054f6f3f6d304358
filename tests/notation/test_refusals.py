"""A refusal names the word and its place, and the wording that it offers works."""

import re
import subprocess
import sys

import pytest

import cardmath as cm
from cardmath.notation import read_problem

BAG = {"bag": "4 red, 3 blue, 2 green", "draws": 2}
URNS = "urn: A 1/2, B 1/2\nball if A: 3 red, 2 blue\nball if B: 1 red, 4 blue"
CLUBS = "total = 30\nchess = 18\ngolf = 10\nboth = 6"


def refusal(**typed):
    with pytest.raises(cm.WordingError) as caught:
        cm.problem(**typed)
    return caught.value


@pytest.mark.parametrize(
    ("typed", "field", "line", "word", "cause"),
    [
        ({**BAG, "ask": "both are quite red"}, "ask", 1, 3, "'quite' is not an outcome"),
        ({**BAG, "ask": "exactly one bleu"}, "ask", 1, 3, 'Did you mean "blue"'),
        ({**BAG, "ask": "no red", "given": "third red"}, "given", 1, 1, "in 2 draws"),
        ({**BAG, "ask": "3 red"}, "ask", 1, 1, "does not suit 2 draws"),
        ({**BAG, "ask": "no red or no blue and 1 green"}, "ask", 1, 1, "Add brackets"),
        ({**BAG, "ask": "between 0 and 2 red"}, "ask", 1, 1, "from 0 to 2"),
        ({**BAG, "ask": "__import__('os')"}, "ask", 1, 1, "is not an outcome"),
        ({"bag": "3 red\n5 blue with replacement"}, "bag", 2, 3, "Put back"),
        ({"bag": "3 red, twice as many blue"}, "bag", 1, 3, "'twice' would change"),
        ({"bag": "10 gadgets, 3 spare"}, "bag", 1, 1, "may be the total"),
        ({"bag": "3 red, 2 Reds"}, "bag", 1, 3, "given twice"),
        ({"bag": "3 red, rest blue"}, "bag", 1, 3, "Add the total"),
        ({"spinner": "1 to 999999999"}, "spinner", 1, 1, "at most 400"),
        ({"stages": URNS.replace("4 blue", "4 bleu")}, "stages", 3, 1, "too alike"),
        ({"stages": URNS + "\nball if C: 1 red"}, "stages", 4, 3, "'C' is not an outcome"),
        ({"stages": URNS.partition("\n")[2]}, "stages", 1, 3, "No earlier line chooses"),
        ({"facts": "A = 0.5\nB is likely"}, "facts", 2, 1, "is not a fact"),
        ({"facts": CLUBS, "ask": "not chess or golf"}, "ask", 1, 1, 'how far "not" reaches'),
        ({"facts": CLUBS, "ask": "chess and tennis"}, "ask", 1, 3, "No fact mentions"),
        ({"spinner": "a die", "prizes": "6: 60p", "price": 1}, "prizes", 1, 2, "may be pence"),
        ({"spinner": "a die", "until": "no six"}, "until", 1, 1, "to wait for"),
        ({**BAG, "ask": "2 red", "put_back": "perhaps"}, "put_back", 1, 1, "not a clear answer"),
    ],
)
def test_a_refusal_has_its_field_its_place_and_its_cause(typed, field, line, word, cause):
    error = refusal(**typed)
    assert (error.field, error.line, error.word) == (field, line, word)
    assert cause in str(error)


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        (BAG, "ask", "needs to be filled in"),
        ({**BAG, "draws": 10, "ask": "no red"}, "draws", "At most 9"),
        ({**BAG, "ask": "no red", "answer": "1/2"}, "answer", "no unknown"),
        ({"bag": "n red, 2 blue", "ask": "red"}, "answer", "state the answer"),
        ({"bag": "30% red, 70% blue", "draws": 2, "ask": "2 red"}, "bag", "what is left"),
        ({"spinner": "a die", "draws": 2, "put_back": False}, "put_back", "never runs out"),
        ({"spinner": "two dice", "draws": 3}, "draws", "2 already"),
        ({"spinner": "red 0.3, blue 0.6"}, "spinner", "add up to 0.9"),
        ({"facts": CLUBS, "draws": 2, "ask": "chess"}, "draws", "together with Facts"),
        ({"stages": URNS.rpartition("\n")[0], "ask": "red"}, "stages", 'ball" after: B'),
        ({"stages": "urn A: 3 red, 2 blue\nurn B: 1 red", "ask": "red"}, "ask", "No line chooses"),
        ({**BAG, "ask": "red " * 5_000}, "ask", "10,000 letters"),
        ({"facts": "word " * 100 + "= 0.5"}, "facts", "too long"),
    ],
)
def test_fields_that_do_not_go_together_are_refused(typed, field, cause):
    error = refusal(**typed)
    assert error.field == field
    assert cause in str(error)


@pytest.mark.parametrize(
    ("language", "typed", "field"),
    [
        ("en", {**BAG, "ask": "red"}, "ask"),
        ("en", {**BAG, "ask": "red red red"}, "ask"),
        ("en", {**BAG, "ask": "red, blue"}, "ask"),
        ("en", {**BAG, "ask": "both red or blue and"}, "ask"),
        ("en", {"spinner": "two dice", "ask": "total total"}, "ask"),
        ("en", {"stages": URNS, "draws": 2, "ask": "red"}, "ask"),
        ("en", {"bag": "3 red + 2 blue"}, "bag"),
        ("he", {"bag": "4 אדומים, 3 כחולים", "draws": 2, "ask": "אדום, כחול"}, "ask"),
        ("he", {"bag": "4 אדומים, 3 כחולים", "draws": 2, "ask": "אדום אבל"}, "ask"),
        ("he", {"bag": "3 אדומים + 2 כחולים"}, "bag"),
    ],
)
def test_the_wordings_that_a_refusal_offers_are_read(language, typed, field):
    cm.set_language(language)
    message = re.sub("[\u2066-\u2069]", "", str(refusal(**typed)))
    offers = [each for each in re.findall('["״]([^"״]+)["״]', message) if " " in each]
    assert offers
    for offer in offers:
        assert read_problem(**typed | {field: offer}).said(), offer


def test_importing_cardmath_loads_no_parser_and_reading_loads_no_numpy():
    program = (
        "import sys, cardmath\n"
        "assert 'lark' not in sys.modules\n"
        f"cardmath.notation.read_problem(stages={URNS!r}, ask='A', given='red').said()\n"
        f"cardmath.notation.read_problem(facts={CLUBS!r}, ask='neither').said()\n"
        "cardmath.notation.read_problem(bag='3 red, 2 blue', draws=2, ask='2 red').said()\n"
        "assert not {'numpy', 'sympy'} & set(sys.modules)\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
