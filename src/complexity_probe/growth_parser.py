"""Reads growth classes as people write them: O(n log n), nlogn, n**2, n², linear, (n+m) log m."""

from __future__ import annotations

import re
from functools import lru_cache

from .errors import ProbeError
from .growth import CONSTANT, EXPONENTIAL, LINEAR, Growth, JointGrowth, Term

_WORDS = {
    "constant": "1",
    "log": "log {n}",
    "logarithmic": "log {n}",
    "sqrt": "sqrt {n}",
    "linear": "{n}",
    "linearithmic": "{n} log {n}",
    "loglinear": "{n} log {n}",
    "quadratic": "{n}^2",
    "cubic": "{n}^3",
    "exp": "2^{n}",
    "exponential": "2^{n}",
    "factorial": "2^{n}",
}
_SIGNS = str.maketrans(
    {"²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5", "ⁿ": "^n", "√": "sqrt ", "·": "*", "×": "*"}
)
_LOGS = ("log2", "log", "lg", "ln")


def parse_growth(text: str) -> Growth:
    """A class in the one size n."""
    return parse_joint(text, ("n",)).terms[0][0]


def parse_joint(text: str, names: tuple[str, ...]) -> JointGrowth:
    """A class in the sizes called `names`."""
    if not isinstance(text, str):
        raise ProbeError(f'A growth class is a string such as "n log n"; got {text!r}.')
    return _parse(text, names)


@lru_cache
def _parse(text: str, names: tuple[str, ...]) -> JointGrowth:
    plain = text.strip().lower().translate(_SIGNS).replace("**", "^")
    plain = re.sub(r"^(o|θ|theta)\s*(?=\()", "", plain)
    plain = _WORDS.get(plain.strip("()"), plain).replace("{n}", names[0].lower())
    try:
        return JointGrowth.of(names, _Parser(plain, names).whole())
    except (ValueError, IndexError):
        examples = "1, log n, sqrt n, n, n log n, n^1.5, n^2, n^3 or exp"
        if len(names) > 1:
            examples = "{0} + {1}, {0}*{1} or {0} log {1}".format(*names)
        raise ProbeError(
            f"Cannot read {text!r} as a growth class in {' and '.join(names)}. "
            f"Write one like {examples}."
        ) from None


class _Parser:
    """Recursive descent. Each rule returns a sum, multiplied out into its terms."""

    def __init__(self, text: str, names: tuple[str, ...]) -> None:
        self.names = [name.lower() for name in names]
        words = sorted([*_LOGS, "sqrt", *self.names], key=len, reverse=True)
        pattern = "|".join([*map(re.escape, words), r"\d+\.?\d*", r"\S"])
        self.tokens: list[str] = re.findall(pattern, text)

    def whole(self) -> list[Term]:
        terms = self._sum()
        if self.tokens:
            raise ValueError(self.tokens)
        return terms

    def _take(self, token: str) -> bool:
        found = self.tokens[:1] == [token]
        if found:
            del self.tokens[0]
        return found

    def _close(self) -> None:
        if not self._take(")"):
            raise ValueError(self.tokens)

    def _sum(self) -> list[Term]:
        terms = self._product()
        return terms + self._sum() if self._take("+") else terms

    def _product(self) -> list[Term]:
        terms = self._power()
        while self.tokens and self.tokens[0] not in ("+", ")"):
            self._take("*")
            right = self._power()
            terms = [tuple(map(Growth.__mul__, a, b)) for a in terms for b in right]
        return terms

    def _power(self) -> list[Term]:
        terms = self._atom()
        if self._take("!"):
            return self._each_size(terms, EXPONENTIAL)
        if not self._take("^"):
            return terms
        if self.tokens[0] in self.names:
            return self._each_size(self._atom(), EXPONENTIAL)
        return _raised(terms, self._number())

    def _number(self) -> float:
        if not self._take("("):
            return float(self.tokens.pop(0))
        value = self._number()
        if self._take("/"):
            value /= self._number() or float("nan")
        self._close()
        return value

    def _atom(self) -> list[Term]:
        token = self.tokens.pop(0)
        if token == "(":
            terms = self._sum()
            self._close()
            return terms
        if token == "sqrt":
            return _raised(self._atom(), 0.5)
        if token in _LOGS:
            logs = int(self.tokens.pop(0)) if self._take("^") else 1
            inner = self._atom()
            if not any(factor.power for term in inner for factor in term):
                raise ValueError("log log n is no class")
            return self._each_size(inner, Growth(0, logs))
        if token not in self.names:
            float(token)
        return [tuple(LINEAR if name == token else CONSTANT for name in self.names)]

    def _each_size(self, terms: list[Term], growth: Growth) -> list[Term]:
        """The sum of `growth` in each size that `terms` mention: log(n·m) is log n + log m."""
        places = range(len(self.names))
        used = [place for place in places if any(term[place] != CONSTANT for term in terms)]
        if not used:
            raise ValueError("no size")
        return [tuple(growth if place == i else CONSTANT for place in places) for i in used]


def _raised(terms: list[Term], power: float) -> list[Term]:
    """(a + b)^p is a^p + b^p up to a constant factor."""
    if not 0 <= power < float("inf"):
        raise ValueError(power)
    return [
        tuple(Growth(round(factor.power * power, 2), round(factor.logs * power)) for factor in term)
        for term in terms
    ]
