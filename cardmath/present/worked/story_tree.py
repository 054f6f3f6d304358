"""The tree of a story in stages. A form draws it at every keystroke, so it loads no sympy."""

from dataclasses import replace

from cardmath.chance.naming import label
from cardmath.chance.problems.sources import Source
from cardmath.chance.problems.story import Route, Story
from cardmath.chance.values import Outcome
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.present import markup
from cardmath.present.worked.tree import MOST_LEAVES, Branch, Path, Tree


def whole_tree(story: Story) -> Tree:
    depth = len(story.names)
    if not story.is_small(depth, MOST_LEAVES):
        raise SettingError(say("stages.large_tree", most=MOST_LEAVES))
    paths = (path_of(route, False, False) for route, _ in story.paths(depth))
    return Tree(tuple(paths), headings=tuple(story.names))


def panel(story: Story, description: object) -> str:
    picture = whole_tree(story).picture() if story.is_small(len(story.names), MOST_LEAVES) else ""
    return markup.panel(markup.heading(description), picture, markup.small(say("stages.ask")))


def outcome_branch(outcome: Outcome, source: Source) -> Branch:
    spec, share = source.spec, source.chances[outcome]
    in_decimals = bool(spec and spec.in_decimals)
    if spec and source.question is None:
        ways = (
            spec.copies[spec.cards.index(outcome)] if spec.is_symbolic else share * spec.deck_size
        )
        return Branch(label(outcome), ways, spec.deck_size, in_decimals, is_reduced=spec.is_spinner)
    return Branch(label(outcome), share, 1, in_decimals, is_reduced=True)


def path_of(route: Route, is_hit: bool, is_given: bool) -> Path:
    branches = (replace(outcome_branch(x, source), column=at) for at, x, source in route.happened())
    return Path(tuple(branches), is_hit, is_given)
