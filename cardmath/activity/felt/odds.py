"""The odds beside a table: a question's answer in a few characters."""

from cardmath.activity.felt.scenes import OddsFigure
from cardmath.chance import Chance, Estimate, Outcomes
from cardmath.language import say
from cardmath.present import numerals

TRIALS, TRIALS_IF_SLOW = 3_000, 500
Question = Chance | Outcomes


def figure(question: Question, trials: int, figure_id: int) -> OddsFigure:
    answer, is_chance = question.answer(trials), isinstance(question, Chance)
    number = answer if is_chance else answer.mean
    is_exact = not isinstance(number, Estimate)
    value = number if is_exact else number.value
    text = numerals.percent(value) if is_chance else numerals.decimal(value, 1).replace("-", "−")
    if is_chance and not is_exact:  # a sample of this size is good for whole percents
        text = numerals.percent(value, places=0)
    elif is_chance and len(text) > len("0.012%"):
        text = "<0.01%" if value < 0.5 else ">99.9%"
    return {
        "id": figure_id,
        "text": text if is_exact else f"≈{text}",
        "share": round(float(value), 4) if is_chance else None,
        "method": say("odds.exact" if is_exact else "odds.sampled"),
    }
