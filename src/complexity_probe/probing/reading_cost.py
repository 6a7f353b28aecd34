"""How long a reading will take, from those taken so far."""

from __future__ import annotations

from ..samples import Samples
from .ladder import forecast

# What each meter adds to the time of one Python line, and what the emptiest takes by itself.
_SECONDS_PER_STEP = {
    "steps": 0.45e-6,
    "bytes": 2.5e-6,
    "memory": 0.5e-6,
    "comparisons": 0.2e-6,
    "shifts": 0.15e-6,
}
_LEAST_SECONDS_PER_STEP = 8e-9
# Glimpses cost what a full meter does for about this many items.
_GLIMPSED = {"glimpses": ("steps", 40), "byte glimpses": ("bytes", 25)}
# Entering and leaving a function, or resuming a generator, costs a tracer this many lines.
_STEPS_PER_CALL = 2.5


def seconds_for(samples: Samples, meter: str, size: int) -> float:
    """For one input, with its building."""
    seconds = sum(forecast(samples.series(name), size) for name in ("time", "building"))
    lines, calls = (_counted(samples, name, size) for name in ("steps", "calls"))
    if size in samples.series("time"):
        # A loop that has just set in looks explosive, but cannot run more than its time allows.
        most = samples.series("time")[size] / _LEAST_SECONDS_PER_STEP
        lines, calls = min(lines, most), min(calls, most / _STEPS_PER_CALL)
    like, items = _GLIMPSED.get(meter, (meter, size))
    steps = (lines + _STEPS_PER_CALL * calls) * min(1, items / size)
    return seconds + steps * _SECONDS_PER_STEP.get(like, 0)


def _counted(samples: Samples, name: str, size: int) -> float:
    counts, time = samples.series(name), samples.series("time")
    if len(counts) != 1:
        return forecast(counts, size)
    # One count has no slope of its own, so it borrows that of the time.
    ((traced, count),) = counts.items()
    return count * forecast(time, size) / max(forecast(time, traced), 1e-9)
