"""The digits of pi, for a player who has learned them by heart."""

from decimal import MAX_EMAX, MAX_PREC, Decimal, localcontext
from functools import cache

_GUARD_DIGITS = 20
_DIGITS_A_TERM = 14


def pi_digit(place: int) -> int:
    """The digit at this place, where place 0 is the 3."""
    return int(_digits(max(1 << 14, 1 << place.bit_length()))[place])


@cache
def _digits(count: int) -> str:
    """By the Chudnovskys' series. Unlike int, Decimal multiplies long numbers in nearly linear time."""
    with localcontext(prec=MAX_PREC, Emax=MAX_EMAX) as context:
        _, denominator, total = _terms(0, count // _DIGITS_A_TERM + 2)
        context.prec = count + _GUARD_DIGITS
        pi = 426880 * 10005 * _inverse_root(10005, context.prec) * +denominator / +total
    return str(pi).replace(".", "")[:count]


def _terms(start: int, end: int) -> tuple[Decimal, Decimal, Decimal]:
    """P, Q and T of the usual binary splitting: these terms sum to T / Q."""
    if end - start == 1:
        p = -(6 * start - 5) * (2 * start - 1) * (6 * start - 1) if start else 1
        q = 640320**3 // 24 * start**3 if start else 1
        return Decimal(p), Decimal(q), Decimal(p * (13591409 + 545140134 * start))
    middle = (start + end) // 2
    (p1, q1, t1), (p2, q2, t2) = _terms(start, middle), _terms(middle, end)
    return p1 * p2, q1 * q2, t1 * q2 + p1 * t2


def _inverse_root(number: int, digits: int) -> Decimal:
    """By Newton's method, which doubles the digits at each step. Decimal.sqrt is several times slower."""
    with localcontext(prec=digits):
        if digits <= 100:
            return 1 / Decimal(number).sqrt()
        root = _inverse_root(number, digits // 2 + 5)
        return root * (3 - number * (root * root)) / 2
