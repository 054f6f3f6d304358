"""Python's operators on variables and on events. Each makes a new question."""

from collections.abc import Callable
from functools import partial
from numbers import Number
from typing import Any, NoReturn, Self

from cardmath.errors import SettingError
from cardmath.language import say


def _operator(sign: str, is_reflected: bool = False) -> Callable[..., Any]:
    def operate(self: Any, *others: Any) -> Any:
        return self.combined(sign, *((*others, self) if is_reflected else (self, *others)))

    return operate


def _refusal(key: str) -> Callable[..., NoReturn]:
    def refuse(self: Any, *others: Any) -> NoReturn:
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


class NoArithmetic:
    """For a question whose answer is one number. Python would call it unequal to any number."""

    __array_ufunc__ = None

    def _refuse(self, other: object) -> Any:
        if isinstance(other, Arithmetic):  # a variable may take a mean as a constant
            return NotImplemented
        raise SettingError(say("variable.not_a_number"))

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = _refuse
    __truediv__ = __rtruediv__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __eq__(self, other: object) -> Any:
        return self._refuse(other) if isinstance(other, Number | Arithmetic) else self is other

    __hash__ = object.__hash__


class Logic(NoArithmetic):
    __and__, __rand__ = _operator("and"), _operator("and", True)
    __or__, __ror__ = _operator("or"), _operator("or", True)
    __invert__ = _operator("not")
    __bool__ = _refusal("variable.no_truth")

    def __xor__(self, other: Any) -> Any:
        return (self | other) & ~(self & other)
