"""What a question may speak of: the draws or stages, and what can come out at each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from cardmath.chance import nouns
from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.language import Text, listed, say
from cardmath.notation.events.claims import Claim, Slots, Sort, Trial
from cardmath.notation.text.names import Index, Thing, is_negative, keys_of
from cardmath.notation.text.parsing import Nonsense
from cardmath.notation.text.spelling import is_same
from cardmath.notation.text.vocabulary import is_in, opposites_of

MOST_TRIALS = 20_000  # that are listed to see whether two readings agree


@dataclass
class Scope:
    """For draws, `outcomes` has one list and `size` says how many, if that is known.

    `trials(in_order)` lists all that can happen, or gives None if that is too much.
    """

    outcomes: Sequence[Sequence[Thing]]
    trials: Callable[[bool], Iterable[Trial] | None]
    size: int | None = None
    stages: Sequence[str] = ()
    own_nouns: Sequence[str] = ()
    features: Mapping[str, Mapping[Thing, str]] = field(default_factory=dict)
    choosers: Sequence[int] = ()  # the stages that others depend on
    may_stop: bool = False
    is_a_wait: bool = False

    @cached_property
    def things(self) -> list[Thing]:
        return list(dict.fromkeys(thing for outcomes in self.outcomes for thing in outcomes))

    @cached_property
    def numbers(self) -> list[Thing]:
        """The outcomes of the stages that give nothing but numbers."""
        numeric = (each for each in self.outcomes if not any(isinstance(x, str) for x in each))
        return list(dict.fromkeys(thing for outcomes in numeric for thing in outcomes))

    @cached_property
    def sorts(self) -> dict[str, frozenset[Thing]]:
        """Each name, with the outcomes that it stands for."""
        found: dict[str, set[Thing]] = {x: {x} for x in self.things if isinstance(x, str)}
        for feature in self.features.values():
            for thing, name in feature.items():
                found.setdefault(name, set()).add(thing)
        for pair in (outcomes for outcomes in self.outcomes if len(outcomes) == 2):
            for thing, other in (pair, pair[::-1]):  # beside "faulty", "not faulty" is "good"
                for word in opposites_of(str(thing)) if is_negative(str(other)) else ():
                    found.setdefault(word, {other})
        return {name: frozenset(things) for name, things in found.items()}

    @cached_property
    def names(self) -> Index:
        return Index(self.sorts)

    @cached_property
    def stage_names(self) -> Index:
        return Index(self.stages)

    @property
    def indexes(self) -> tuple[Index, Index]:
        return self.names, self.stage_names

    def has_word(self, key: str) -> bool:
        is_a_noun = any(is_same([key], [noun]) for noun in self.own_nouns)
        return is_a_noun or any(index.has_word(key) for index in self.indexes)

    @cached_property
    def has_overlapping_names(self) -> bool:
        """As "red pen" and "red pencil" have. Being alike is then not just having one name."""
        names = [thing for thing in self.things if isinstance(thing, str)]
        index = Index(names)
        return any(index.with_word(key)[1:] for name in names for key in keys_of(name))

    @cached_property
    def families(self) -> list[tuple[int, ...]]:
        """Stages that give the same kind of thing. Two balls are counted together, but no urn."""
        families = [{slot} for slot in range(len(self.stages))]
        for a, b in combinations(range(len(self.stages)), 2):
            if self._are_akin(a, b):
                merged = families[a] | families[b]
                families = [merged if slot in merged else own for slot, own in enumerate(families)]
        return list(dict.fromkeys(tuple(sorted(family)) for family in families))

    def _are_akin(self, a: int, b: int) -> bool:
        first, second = set(self.outcomes[a]), set(self.outcomes[b])
        is_an_urn = any(is_in("containers", key) for key in keys_of(self.stages[a]))
        if a in self.choosers and is_an_urn and first != second and self._is_numeric(a):
            return False
        return bool(first & second) or (self._is_numeric(a) and self._is_numeric(b))

    def _is_numeric(self, slot: int) -> bool:
        return not any(isinstance(thing, str) for thing in self.outcomes[slot])

    @property
    def are_urns(self) -> bool:
        """Whether the stages are called "urn A" and "urn B", or the like."""
        return all(any(is_in("containers", key) for key in keys_of(x)) for x in self.stages)

    @property
    def sizes(self) -> set[int]:
        """What "the two" or "all three" may be."""
        sizes = set(map(len, self.families)) if self.stages else {self.size or 0}
        return sizes - {0, 1}

    def slots_for(self, sort: Sort | None) -> Slots:
        """The draws or stages that a count of this sort, or with None a comparison, is about."""
        if not self.stages:
            return None
        if sort is None:
            found = [family for family in self.families if len(family) > 1]
        else:
            holders = {n for n, each in enumerate(self.outcomes) if sort.things & set(each)}
            found = [family for family in self.families if holders.intersection(family)]
        if len(found) != 1:
            raise Nonsense("which_stages", stages=listed(self.stages))
        return found[0]

    def size_of(self, slots: Slots) -> int | None:
        return self.size if slots is None else len(slots)

    def checked_size(self, wanted: object, slots: Slots) -> int | None:
        """It takes two draws to be "both", and more than one to be "all"."""
        there = self.size_of(slots)
        if there == 1 or not (isinstance(wanted, str | None) or wanted == there):
            raise Nonsense("not_so_many", count=there or "?")
        return there

    def trials_for(self, claims: Sequence[Claim]) -> Iterable[Trial] | None:
        quantities = (quantity for claim in claims for quantity in claim.quantities)
        return self.trials(any(x.slots is not None or x.kind == "streak" for x in quantities))

    def can_hold(self, claim: Claim) -> bool:
        trials = self.trials_for([claim])
        return trials is None or any(map(claim.holds, trials))

    def numeric(self, slots: Slots) -> Slots:
        """The same slots, or with None all that give numbers, once it is seen that they do."""
        if self.stages and slots is None:
            slots = self.slots_for(Sort(frozenset(self.numbers), "")) if self.numbers else (0,)
        if not all(map(self._is_numeric, slots if self.stages and slots else [0])):
            raise Nonsense("not_numbers", known=self.listed())
        return slots

    def slot_at(self, place: int, among: Slots) -> int:
        """The draw or stage that is "second", counting from 0. The last is -1."""
        size = self.size_of(among)
        if not -(size or MOST_DRAWN) <= place < (size or MOST_DRAWN):
            raise Nonsense("no_such_place", count=size or MOST_DRAWN)
        if among is not None:
            return among[place]
        return place % size if size else place

    def called(self, slots: Sequence[int]) -> Text:
        """Such as "the first ball", or the names of stages."""

        def name(slot: int) -> str:
            return self.stages[slot] if self.stages else nouns.current().noun.at(slot)

        return nouns.Phrase(lambda: say("notation.said.and").join(map(name, slots)))

    def among(self, words: Text, slots: Slots) -> Text:
        """The words, with the draws or stages that they are about unless that is all of them."""
        if slots is None or len(slots) == len(self.stages):
            return words
        return Text("notation.said.among", it=words, slots=self.called(slots))

    @property
    def example(self) -> str:
        """An outcome to use in the wording that a refusal offers."""
        return next(iter(self.sorts), "") or say("notation.said.even")

    def listed(self) -> str:
        names = [*self.stages, *map(str, self.things)]
        return listed(dict.fromkeys(names), 12)
