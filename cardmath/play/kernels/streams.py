"""The shuffle as the kernels use it: SplitMix64 on an array of states, one for each stream."""

from typing import Annotated

from cardmath.play.kernels.fields import Row
from cardmath.play.shuffle import GOLDEN, MASK, Stream, derive, mix

CARDS, RACE, BOT = int(Stream.CARDS), int(Stream.RACE), int(Stream.BOT)
MOST_SEATS = 12
STREAMS = BOT + MOST_SEATS  # a bot's stream is BOT plus its seat
FIRST_BOT_SEED = 16
# The players that a kernel can seat. The styles of a reading follow from FIRST_STYLE.
RANDOM, STEADY, LEARNT, CHALLENGER, FIRST_STYLE = range(5)
MOST_STYLES = 20
Streams = Annotated[Row, "u8", STREAMS]


def below(streams: Row, stream: int, bound: int) -> int:
    streams[stream] = (streams[stream] + GOLDEN) & MASK
    return (mix(streams[stream]) >> 32) * bound >> 32


def shuffle(streams: Row, stream: int, items: Row, size: int) -> None:
    for last in range(size - 1, 0, -1):
        other = below(streams, stream, last + 1)
        items[last], items[other] = items[other], items[last]


def bring_to_top(streams: Row, stream: int, items: Row, size: int) -> None:
    """One step of a shuffle. A playout draws few cards, so it shuffles only as it draws."""
    other = below(streams, stream, size)
    items[size - 1], items[other] = items[other], items[size - 1]


def bot_seed(game_seed: int, seat: int) -> int:
    return derive(game_seed, FIRST_BOT_SEED + seat)


def seed_streams(streams: Row, game_seed: int, players: int) -> None:
    """Start every stream where a plain game and its bots would."""
    streams[CARDS] = derive(game_seed, CARDS)
    streams[RACE] = derive(game_seed, RACE)
    for seat in range(players):
        streams[BOT + seat] = derive(bot_seed(game_seed, seat), BOT)
