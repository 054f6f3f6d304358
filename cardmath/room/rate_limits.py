"""Slow down whatever comes too often: a page's presses, and an address's guesses at a code."""

from ipaddress import ip_address

from cardmath.room import limits

THIS_COMPUTER = ("127.0.0.1", "::1")


def forwarded_address(peer: str, forwarded_for: str) -> str:
    """Who a proxy at `peer` speaks for: the last in X-Forwarded-For that is not itself a proxy.

    A visitor can write the start of that header, and X-Real-Ip, which tornado's `xheaders` prefers.
    """
    for entry in reversed(forwarded_for.split(",")):
        host = entry.strip()
        if host.startswith("[") or host.count(":") == 1:  # some proxies add the port
            host = host.removeprefix("[").partition("]" if "]" in host else ":")[0]
        try:
            address = str(ip_address(host.removeprefix("::ffff:")))
        except ValueError:
            break
        if address not in (peer, *THIS_COMPUTER):
            return address
    return peer


class Allowance:
    """So many at once, and after that one every so many seconds."""

    def __init__(self, at_once: int, seconds_each: float) -> None:
        self._seconds_each, self._slack = seconds_each, (at_once - 1) * seconds_each
        self._paid_until = float("-inf")

    def wait(self, now: float) -> float:
        return max(0.0, self._paid_until - self._slack - now)

    def spend(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now) + self._seconds_each

    def is_unused(self, now: float) -> bool:
        return self._paid_until <= now


class GuessLimiter:
    """Only wrong codes use up an address's allowance, but then every typed code waits its turn.

    If right codes were let in at once, a guesser would not need to wait for the wrong ones.
    All addresses also share one larger allowance, for a guesser who can change their own.
    """

    def __init__(self) -> None:
        self._guesses: dict[str, Allowance] = {}
        self._all = Allowance(limits.ALL_FREE_GUESSES, limits.SECONDS_ANY_GUESS)

    def wait(self, address: str, now: float) -> float:
        own = self._guesses[address].wait(now) if address in self._guesses else 0.0
        return max(own, self._all.wait(now))

    def note_wrong_code(self, address: str, now: float) -> None:
        self._guesses = {a: each for a, each in self._guesses.items() if not each.is_unused(now)}
        fresh = Allowance(limits.FREE_GUESSES, limits.SECONDS_A_GUESS)
        self._guesses.setdefault(address, fresh).spend(now)
        self._all.spend(now)
