"""Shares with their Wilson 95% intervals."""

import math
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Rate:
    count: float  # a mean, where there were several runs
    of: int
    share: float
    low: float
    high: float


def wilson(count: float, of: int) -> tuple[float, float]:
    if not of:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (of + _Z**2)
    reach = _Z * math.sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def rate(count: float, of: int) -> Rate:
    share, low, high = (round(each, _DECIMALS) for each in (count / of if of else 0.0, *wilson(count, of)))
    return Rate(round(count, _DECIMALS), of, share, low, high)
