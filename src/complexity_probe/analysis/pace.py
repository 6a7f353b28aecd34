"""How much slower than its best the machine ran during each trace.

The machine slows every line, and a growing cost only some. So the pace is read off the lines that
slowed least: in the whole trace, and among a line's neighbours, which ran at the same moments.
"""

from __future__ import annotations

from collections import defaultdict

from ..samples import Samples, Series

# A line shows the pace if it has this many runs in this many traces.
_RUNS, _TRACES = 12, 4
# A busy neighbour on the same core about halves the speed. A few lines that slowed more did so by
# themselves, but with many lines any pace is believed.
_MOST_PACE, _MANY_LINES = 2.2, 8
# A machine that was this much slower did not slow all lines alike.
_DISTURBED = 1.6


class Paces:
    def __init__(self, samples: Samples) -> None:
        sizes = sorted({*samples.series("steps"), *samples.series("glimpses")})
        self._samples = samples
        self._by_routine: dict[str, dict[str, Series]] = defaultdict(dict)
        for key, seconds in samples.by_line.get("seconds", {}).items():
            # Glimpses give no count, and keep only the lines that they often saw.
            runs = samples.by_line["runs"].get(key, {})
            busy = {size: cost for size, cost in seconds.items() if runs.get(size, _RUNS) >= _RUNS}
            if len(busy) >= min(_TRACES, len(sizes)) and (least := min(busy.values())) > 0:
                slowdown = {size: cost / least for size, cost in busy.items()}
                self._by_routine[samples.sites[key].routine][key] = slowdown
        every = [each for lines in self._by_routine.values() for each in lines.values()]
        self._overall = {size: _pace(every, size) if len(every) > 1 else 1 for size in sizes}

    @property
    def disturbed(self) -> list[int]:
        return [size for size, pace in self._overall.items() if pace > _DISTURBED]

    def beside(self, key: str) -> Series:
        lines = self._by_routine.get(self._samples.sites[key].routine, {})
        others = [slowdown for other, slowdown in lines.items() if other != key]
        local = others if len(others) > 1 else []
        return {size: max(pace, _pace(local, size)) for size, pace in self._overall.items()}


def _pace(slowdowns: list[Series], size: int) -> float:
    """The lower quartile."""
    found = sorted(each[size] for each in slowdowns if size in each) or [1]
    return min(found[len(found) // 4], _MOST_PACE * max(1, len(found) / _MANY_LINES))
