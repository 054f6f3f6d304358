"""Lesson files of a teacher's own, with all that a surface must be able to show."""

from pathlib import Path

PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">'
    '<circle cx="30" cy="30" r="25" fill="red"/><circle cx="90" cy="30" r="25" fill="blue"/></svg>'
)
QUIZ = r"""# Probability quiz

Answer **every** question. A calculator costs $5 or $10.

## Question 1: Marbles

- Let: red = 3 to 6
- Question: A bag holds {red} red marbles and 5 blue ones. Two are taken.

![Two marbles](marbles.svg)

### (a) [2 marks]

- Question: Find $P(R_1 \cap R_2)$, the probability that both are red.
- Answer: `red/(red + 5) × (red - 1)/(red + 4)`
- Mistake: Put back: That is $p^2$, but the first marble is gone. `(red/(red + 5))^2`
- Hint: What is left for the second draw?
- Precision: 3 decimal places

### (b) [3 marks]

- Question: Find the probability that they differ in colour.
- Answer: `2 × red/(red + 5) × 5/(red + 4)`
- Step: Two paths fit, each with $\frac{{red}}{{red + 5}}$ in it. `2 × red/(red + 5) × 5/(red + 4)`

## Question 2 [1.5 marks]

- Question: A die is rolled twice. How likely are two sixes?
- Answer: `1/6 × 1/6`
- Tree:
  - Six ? `1/6`
    - Six ✓ `1/6`
    - Other `5/6`
  - Other `5/6`
- Choose: Why do you multiply?
  - [x] The rolls are independent, so $P(A \cap B) = P(A) P(B)$.
  - [ ] The rolls exclude each other.
- Explain: When would you add?
"""
HEBREW_QUIZ = r"""# בוחן בהסתברות

ענו על **כל** השאלות. מחשבון עולה $5 או $10.

## שאלה 1: גולות

- נסמן: red = 3 עד 6
- שאלה: בשקית יש {red} גולות אדומות ו־5 כחולות. מוציאים שתיים.

![שתי גולות](marbles.svg)

### סעיף א (2 נקודות)

- שאלה: חשבו את $P(R_1 \cap R_2)$, ההסתברות ששתיהן אדומות.
- תשובה: `red/(red + 5) × (red - 1)/(red + 4)`
- דיוק: 3 ספרות אחרי הנקודה

### סעיף ב (3 נקודות)

- שאלה: מה ההסתברות שהן בצבעים שונים?
- תשובה: `2 × red/(red + 5) × 5/(red + 4)`

## שאלה 2 (1.5 נקודות)

- שאלה: מטילים קובייה פעמיים. מה ההסתברות לשש בשתיהן?
- תשובה: `1/6 × 1/6`
"""
PREDICTION = r"""## Predict

- Situation: You roll two dice, and add them.
- Decision: Is the mean total over 8?
  - [ ] Yes, $\mu > 8$
  - [x] No, $\mu \le 8$
- Ask: What is the mean total $\mu$?
- Why: No. It is {mean}.

"""
MEAN = f"""# Two dice

{PREDICTION}## Experiment

- Spinner: a die
- Draws: 2
- Find: mean total

## Class

Whose mean would you trust?
"""


def written(text, name="quiz.md"):
    Path("marbles.svg").write_text(PICTURE, encoding="utf-8")
    Path(name).write_text(text, encoding="utf-8")
    return name
