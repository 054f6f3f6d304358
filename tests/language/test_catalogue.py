import ast
import re
import string

import pytest

import cardmath as cm
from cardmath.language.catalogue import LANGUAGES, catalogue
from cardmath.language.plurals import choose_form
from tests.helpers import ROOT

SOURCES = [*(ROOT / "cardmath").rglob("*.py"), *(ROOT / "widgets").rglob("*.py")]
ENGLISH = catalogue("en")


def placeholders(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def is_dual(key):
    return key.endswith(".two") and key.removesuffix("two") + "other" in ENGLISH


def calls():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_lookup = isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "say",
                "Text",
            )
            if is_lookup and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_key_in_the_source_is_there_and_gets_its_values():
    for key, given in calls():
        template = ENGLISH.get(key) or ENGLISH[f"{key}.other"]
        assert None in given or placeholders(template) <= given, key


def test_no_error_is_worded_outside_the_catalogue():
    for path in SOURCES:
        assert not re.search(r'raise \w+Error\(f?"', path.read_text(encoding="utf-8")), path.name


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_can_be_chosen(code):
    cm.set_language(code)
    assert catalogue(code)["cambio.ask.call"] == cm.cambio.Game().view(0).position().call().title


def test_an_unknown_language_is_refused():
    with pytest.raises(cm.SettingError, match="Choose from: en"):
        cm.set_language("xx")


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_catalogues_have_the_same_keys_and_placeholders(code):
    templates = {key: text for key, text in catalogue(code).items() if not is_dual(key)}
    assert templates.keys() == ENGLISH.keys()
    for key, template in templates.items():
        # Hebrew says how many times an outcome comes up, as a name may not agree with the noun.
        optional = {"single", "plural", "one"} if key.startswith("wording.") else set()
        expected = placeholders(ENGLISH[key])
        assert expected - optional <= placeholders(template) <= expected, key


def test_hebrew_uses_the_players_own_terms():
    text = " ".join(catalogue("he").values())
    terms = "קמביו,קופה,הדבקה,החלפה עיוורת,החלפה חכמה,כלל יד אחת,קלף חיים,ערמת ההורדה,פלוס 1,פלוס 2"
    terms += ",דלג עלי,שנה כיוון,דלג על המשתתף הבא,שווה 21,חלק מחדש,פצצה"
    assert [term for term in terms.split(",") if term not in text] == []


def test_hebrew_leaves_no_english_in_steps_advice_or_errors_and_signs_keep_their_direction():
    cm.set_language("he")
    position = cm.cambio.Position(hand="joker ?", opponents=["? ?"], drawn="2", turns=3)
    bust = cm.five_alive.Position(total=19, hand="skip +2 2", opponents=[2, 1])
    texts = [
        repr(position.call().explain()),
        repr(position.reading().call().explain()),
        repr(cm.advise(bust, seed=1)),
        bust.bust_after()._repr_html_(),
        bust.bust_after().plot(50).layout.title.text,
    ]
    for text in texts:
        assert not re.search(
            "[A-Za-z]{3}", re.sub("<[^>]*>|\u2066[^\u2069]*\\(\\)\u2069", "", text)
        ), text
    assert 'dir="rtl"' in texts[3]
    with pytest.raises(cm.CardmathError, match="ולא \u2066-1\u2069"):
        cm.five_alive.Position(total=-1, opponents=[1])


@pytest.mark.parametrize(
    ("number", "english", "hebrew"),
    [
        (0, "# cards", "# קלפים"),
        (1, "# card", "קלף אחד"),
        (2, "# cards", "שני קלפים"),
        (21, "# cards", "# קלפים"),
        ("1.0", "# cards", "# קלפים"),
        ("0.5", "# cards", "# קלפים"),
        (-1, "# card", "# קלפים"),
    ],
)
def test_a_counted_noun_takes_the_form_of_its_number(number, english, hebrew):
    assert choose_form(["# card", "# cards"], number, "en") == english
    assert choose_form(["קלף אחד", "שני קלפים", "# קלפים"], number, "he") == hebrew
