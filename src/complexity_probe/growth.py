"""Growth classes: their order, their values and how they are written."""

from __future__ import annotations

import math
from dataclasses import dataclass

# n^1.58 and n^1.6 are one class, but n^1.5 and n^1.58 are two.
POWER_TOLERANCE = 0.04

_RAISED = {"^2": "²", "^3": "³", "^4": "⁴", "^5": "⁵", "^6": "⁶", "^7": "⁷", "^8": "⁸", "^9": "⁹"}


@dataclass(frozen=True, order=True)
class Growth:
    """n^power · log^logs n. An infinite power stands for exponential growth, or worse."""

    power: float
    logs: int = 0

    @property
    def exponential(self) -> bool:
        return math.isinf(self.power)

    def within(self, bound: Growth) -> bool:
        if math.isclose(self.power, bound.power, abs_tol=POWER_TOLERANCE):
            return self.logs <= bound.logs
        return self.power < bound.power

    def at(self, n: float) -> float:
        """The value at n. An exponential class has no base, and so no value."""
        return float(n**self.power * math.log2(max(n, 2)) ** self.logs)

    def whole_power_above(self) -> Growth:
        return Growth(math.floor(self.power) + 1)

    def whole_power_below(self) -> Growth:
        """n for n², for n^1.5 and for n log n."""
        if self.exponential:
            return CONSTANT
        return Growth(max(0, math.floor(self.power) if self.logs else math.ceil(self.power) - 1))

    def __mul__(self, other: Growth) -> Growth:
        if self.exponential or other.exponential:
            return EXPONENTIAL
        return Growth(round(self.power + other.power, 2), self.logs + other.logs)

    def __truediv__(self, other: Growth) -> Growth:
        """The quotient, never below constant."""
        if self.exponential:
            return CONSTANT if other.exponential else self
        power = round(self.power - other.power, 2)
        return max(CONSTANT, Growth(power, max(0, self.logs - other.logs)))

    def written(self, name: str = "n") -> str:
        if self.exponential:
            return "exp" if name == "n" else f"2^{name}"
        powers = {0: "", 0.5: f"sqrt {name}", 1: name}
        logs = {0: "", 1: f"log {name}"}
        power = powers.get(self.power, f"{name}^{self.power:g}")
        return f"{power} {logs.get(self.logs, f'log^{self.logs} {name}')}".strip() or "1"

    def __str__(self) -> str:
        return self.written()


CONSTANT = Growth(0)
LOGARITHMIC = Growth(0, 1)
LINEAR = Growth(1)
LINEARITHMIC = Growth(1, 1)
QUADRATIC = Growth(2)
EXPONENTIAL = Growth(math.inf)

Term = tuple[Growth, ...]


@dataclass(frozen=True)
class JointGrowth:
    """A class in one or more sizes: a sum of terms, each with one factor for each name."""

    names: tuple[str, ...]
    terms: tuple[Term, ...]

    @classmethod
    def of(cls, names: tuple[str, ...], terms: list[Term]) -> JointGrowth:
        """The sum of `terms`, without those that another term outgrows."""
        kept: list[Term] = []
        for term in sorted(set(terms), reverse=True):
            if not any(_term_within(term, other) for other in kept):
                kept.append(term)
        return cls(names, tuple(kept))

    def within(self, bound: JointGrowth) -> bool:
        return all(any(_term_within(term, top) for top in bound.terms) for term in self.terms)

    def __str__(self) -> str:
        return " + ".join(map(self._written, self.terms))

    def _written(self, term: Term) -> str:
        factors = [pair for pair in zip(term, self.names, strict=True) if pair[0] != CONSTANT]
        powers = [growth.written(name) for growth, name in factors if growth.power]
        logs = [growth.written(name) for growth, name in factors if not growth.power]
        return " ".join(["*".join(powers), *logs]).strip() or "1"


def _term_within(term: Term, bound: Term) -> bool:
    return all(factor.within(top) for factor, top in zip(term, bound, strict=True))


def big_o(growth: object) -> str:
    """A class, or its saved name, as people see it: O(n²), O(n log n), O(n·m)."""
    words = str(growth).replace("*", " · ").split()
    raised = [word[:-2] + _RAISED.get(word[-2:], word[-2:]) for word in words]
    text = " ".join(raised).replace(" · ", "·").replace("sqrt ", "√")
    return f"O({text})"
