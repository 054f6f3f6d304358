"""A game among people and bots, at one screen or at many.

`activity.py` takes the presses and `showing.py` answers them. `running.py` does what happens in
between. `table.py` holds the state, and in it `match.py` decides who may act and who may look.
`practising.py` offers the mistakes of past games, which `mistakes.py` keeps, as puzzles.
"""
