"""Python's operators on variables and on events. Each makes a new question."""

from collections.abc import Callable
from functools import partial
from numbers import Number
from operator import add, mul, sub, truediv
from typing import Any, NoReturn, Self

from cardmath.chance.answers.exact_numbers import (
    Exact,
    as_exact,
    is_amount,
    nearly,
    tidy,
)
from cardmath.chance.events.expressions import COMPARISONS
from cardmath.chance.questions.algebra.nodes import truth_of
from cardmath.errors import SettingError
from cardmath.language import say


def _operator(sign: str, is_reflected: bool = False) -> Callable[..., Any]:
    def operate(self: Any, *others: object) -> object:
        return self.combined(sign, *((*others, self) if is_reflected else (self, *others)))

    return operate


def _refusal(key: str) -> Callable[..., NoReturn]:
    def refuse(self: object, *others: object) -> NoReturn:
        raise SettingError(say(key))

    return refuse


class Arithmetic:
    __array_ufunc__ = None  # so that numpy's numbers leave `2 * X` to us

    __add__, __radd__ = _operator("+"), _operator("+", True)
    __sub__, __rsub__ = _operator("−"), _operator("−", True)
    __mul__, __rmul__ = _operator("×"), _operator("×", True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", True)
    __floordiv__, __rfloordiv__ = _operator("//"), _operator("//", True)
    __mod__, __rmod__ = _operator("mod"), _operator("mod", True)
    __pow__, __rpow__ = _operator("^"), _operator("^", True)
    __neg__, __abs__ = _operator("negative"), _operator("absolute")
    __lt__, __le__, __gt__, __ge__ = map(_operator, "<≤>≥")
    __eq__, __ne__ = _operator("="), _operator("≠")
    __hash__ = object.__hash__
    __and__ = __rand__ = __or__ = __ror__ = __invert__ = _refusal("variable.brackets")

    def __pos__(self) -> Self:
        return self

    def __round__(self: Any, places: int | None = None) -> Any:
        return self.map(partial(round, ndigits=places) if places else round)


class OneNumber:
    """A question whose answer is a number can be rounded and formatted as that number."""

    __array_ufunc__ = None

    def exact(self) -> Exact:
        raise NotImplementedError

    def __float__(self) -> float:
        return float(nearly(self.exact()))

    def __round__(self, places: int | None = None) -> float:
        return round(float(self), places)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)


def _on_values(operate: Callable[..., Any], is_reflected: bool = False) -> Callable[..., Any]:
    def on_values(self: "Value", other: object) -> object:
        other = other.exact() if isinstance(other, Value) else other
        if not is_amount(other):
            return NotImplemented  # a variable takes it as a constant
        values = self.exact(), as_exact(other)
        result = operate(*(reversed(values) if is_reflected else values))
        return truth_of(result) if operate in COMPARISONS.values() else tidy(result)

    return on_values


class Value(OneNumber):
    """In arithmetic it stands for its exact answer, so `mean + 2 * std` is a number."""

    __add__, __radd__ = _on_values(add), _on_values(add, True)
    __sub__, __rsub__ = _on_values(sub), _on_values(sub, True)
    __mul__, __rmul__ = _on_values(mul), _on_values(mul, True)
    __truediv__, __rtruediv__ = _on_values(truediv), _on_values(truediv, True)
    __pow__ = _on_values(pow)
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_on_values, COMPARISONS.values())
    __hash__ = object.__hash__


class Logic(OneNumber):
    __and__, __rand__ = _operator("and"), _operator("and", True)
    __or__, __ror__ = _operator("or"), _operator("or", True)
    __invert__ = _operator("not")
    __bool__ = _refusal("variable.no_truth")
    # `1 - A` might mean the opposite chance, or a variable that is 0 or 1.
    __add__ = __radd__ = __sub__ = __rsub__ = _refusal("variable.not_a_number")
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = __add__
    __lt__ = __le__ = __gt__ = __ge__ = __add__

    def __xor__(self, other: object) -> Any:
        return (self | other) & ~(self & other)

    def __eq__(self, other: object) -> bool:
        """Python would call it unequal to any number, and to any other chance."""
        if self is not other and isinstance(other, Number | OneNumber | Arithmetic):
            raise SettingError(say("variable.not_a_number"))
        return self is other

    __hash__ = object.__hash__
