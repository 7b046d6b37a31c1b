"""The digits of pi, for a player who has learned them by heart."""

from functools import cache

KNOWN_DIGITS = 1 << 18  # which take mpmath some seconds, and four times as many take minutes


def pi_digit(place: int) -> int:
    """The digit at this place, where place 0 is the 3. After the last that is known they start again."""
    place %= KNOWN_DIGITS
    return int(_digits(max(1 << 14, 1 << place.bit_length()))[place])


@cache
def _digits(count: int) -> str:
    from mpmath.libmp import mpf_pi, to_str  # slow to import

    spare = count + 20  # so that rounding cannot reach the digits that are kept
    return str(to_str(mpf_pi(int(3.33 * spare)), spare)).replace(".", "")[:count]
