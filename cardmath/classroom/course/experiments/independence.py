"""Lesson 8: five bombs, independence and the binomial."""

from fractions import Fraction

from cardmath import five_alive
from cardmath.classroom.course import binomial
from cardmath.classroom.course.experiment import CardExperiment, Facts, Outcome, Picture, Slider
from cardmath.classroom.course.experiments.no_replacement import bomb_deal, bomb_hits, throw_bomb
from cardmath.classroom.working import Line
from cardmath.play.shuffle import derive
from cardmath.present import numerals
from cardmath.present.svg.axes import Axes
from cardmath.present.svg.shapes import LOOKS
from cardmath.present.worked.tree import Branch, Path, Tree

DEALS, MOST_DEALS = 5, 20


class Independence(CardExperiment):
    sliders = (Slider("deals", 1, MOST_DEALS, DEALS),)
    actions, trials_at_once = ("bomb",), 4

    def chance(self) -> Fraction:
        return binomial.at_least(1, DEALS, bomb_hits())

    def facts(self) -> Facts:
        added = numerals.percent(DEALS * bomb_hits(), 1)
        return {"deals": DEALS, "one": numerals.percent(bomb_hits()), "added": added}

    def _lines(self) -> list[Line]:
        return self._by_complement(DEALS, bomb_hits())

    def deal(self, seed: int) -> five_alive.Game:
        return bomb_deal(seed)

    def trial(self, seed: int, action: str) -> Outcome:
        game = self.deal(seed)
        fresh = (bomb_deal(derive(game.seed, 100 + number)) for number in range(1, DEALS))
        hits = [throw_bomb(each) for each in (game, *fresh)]
        marks = " ".join("✓" if hit else "✗" for hit in hits)
        return Outcome(game, any(hits), note=self.say("five", marks=marks), rounds=hits)

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        deals = values["deals"]
        chances = [binomial.exactly(hits, deals, bomb_hits()) for hits in range(deals + 1)]
        axes = Axes((-0.6, deals + 0.6), (0, float(max(chances)) * 1.1))
        bars = (axes.bar(k, p, LOOKS["hit" if k else "plain"]) for k, p in enumerate(chances))
        added = numerals.percent(deals * bomb_hits(), 1)
        caption = self.say("caption", chance=numerals.percent(1 - chances[0]), added=added)
        scales = axes.up(), axes.across(self.say("axis"), range(deals + 1))
        return Picture(axes.picture(caption, *scales, *bars), caption)

    def _by_complement(self, deals: int, hits: Fraction) -> list[Line]:
        is_simple = hits.denominator < 100
        ways, out_of = hits.as_integer_ratio() if is_simple else (round(hits * 1_000), 1_000)
        names = self.say("branches").split(" / ")
        hit, miss = Branch(names[0], ways, out_of), Branch(names[1], out_of - ways, out_of)
        first_hits = (Path((*[miss] * misses, hit), is_hit=False) for misses in range(deals))
        tree = Tree((*first_hits, Path((miss,) * deals, is_hit=True)), shows_products=False)
        chance = str(hits) if is_simple else numerals.rounded(hits, 4)
        return [
            Line(self.say("miss"), f"1 - {chance}"),
            Line(self.say("all_miss"), f"(1 - {chance})^{deals}", tree=tree),
            Line(self.say("the_rest"), f"1 - (1 - {chance})^{deals}"),
        ]
