"""The one place where the mathematics hands over to `cardmath.present`.

A question shows itself by calling, for example, `presenting.panels.of_question(self)`. Each module
is imported on first use, so sympy and plotly load only when steps or a plot are asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardmath.present import numerals as numerals, panels as panels
    from cardmath.present.derivations import (
        bets as bet_steps,
        chains as chain_steps,
        draws as draw_steps,
        equations as equation_steps,
        open_draws as open_draw_steps,
        outcomes as outcome_steps,
        stages as stage_steps,
        variables as variable_steps,
        venn as venn_steps,
        waiting as waiting_steps,
    )
    from cardmath.present.plots import (
        chains as chain_plots,
        equations as equation_plots,
        questions as plots,
        variables as variable_plots,
    )
    from cardmath.present.worked import (
        diagram as diagram,
        steps as steps,
        story_tree as story_tree,
        tree as tree,
    )

    __all__ = [
        "bet_steps",
        "chain_plots",
        "chain_steps",
        "draw_steps",
        "equation_plots",
        "equation_steps",
        "open_draw_steps",
        "outcome_steps",
        "plots",
        "stage_steps",
        "variable_plots",
        "variable_steps",
        "venn_steps",
        "waiting_steps",
    ]
else:
    _MODULES = {
        "numerals": "numerals",
        "panels": "panels",
        "bet_steps": "derivations.bets",
        "chain_steps": "derivations.chains",
        "draw_steps": "derivations.draws",
        "equation_steps": "derivations.equations",
        "open_draw_steps": "derivations.open_draws",
        "outcome_steps": "derivations.outcomes",
        "stage_steps": "derivations.stages",
        "venn_steps": "derivations.venn",
        "waiting_steps": "derivations.waiting",
        "variable_steps": "derivations.variables",
        "chain_plots": "plots.chains",
        "variable_plots": "plots.variables",
        "equation_plots": "plots.equations",
        "plots": "plots.questions",
        "diagram": "worked.diagram",
        "steps": "worked.steps",
        "story_tree": "worked.story_tree",
        "tree": "worked.tree",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return import_module(f"cardmath.present.{_MODULES[name]}")
