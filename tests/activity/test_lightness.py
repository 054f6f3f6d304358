"""What a page must download before the first card, and what a table keeps in memory."""

import subprocess
import sys


def run_afresh(code):
    program = f"import sys; sys.path[:0] = {sys.path!r}\n{code}"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_first_card_is_played_with_no_numpy():
    code = """if True:
        import sys
        from tests.activity.pages import GAMES, calculator, table
        for name in GAMES:
            page = table(name, seed=1)
            for _ in range(6):
                page.step(lambda legal: legal[-1])
            calculator(name).scene
        assert not {"numpy", "sympy", "ipywidgets"} & sys.modules.keys()
    """
    run_afresh(code)


def test_a_tables_odds_do_not_load_the_compiler():
    code = """if True:
        from cardmath import five_alive
        from cardmath.play.kernels import running
        from tests.activity.pages import table
        page = table(five_alive.Game(hands=["1 2 3", "4 5 6 0"], total=18, seed=1)).ask("odds")
        assert "≈" in str(page["slow_odds"])
        assert not running._warming and "numba" not in sys.modules
    """
    run_afresh(code)
