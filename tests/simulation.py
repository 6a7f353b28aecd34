"""Measuring with no real clock: functions spend made-up time, so every outcome is exact."""

from complexity_probe.measure.in_process import InProcessRunner
from complexity_probe.measure.protocol import Request, Subject
from complexity_probe.probing.options import Options
from complexity_probe.probing.session import run_session
from complexity_probe.samples import Samples, Site

DOUBLINGS = [2**power for power in range(2, 14)]


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now

    def costing(self, seconds):
        """A function of n whose one line takes `seconds(n)`."""

        def function(n):
            self.now += seconds(n)

        return function


def measure_all(functions, clock=None, **given):
    options = Options(**given)
    plan = options.plan()
    workloads = [options.workload(function, plan, f"f{i}") for i, function in enumerate(functions)]
    with InProcessRunner(workloads, clock) as runner:
        return run_session([(runner, place) for place in range(len(functions))], plan)


def measure(function, clock=None, **given):
    return measure_all([function], clock, **given)[0]


def reading_of(function, meter, size, given="n", **request):
    """One reading, after the trace that tells a meter where to look."""
    options = Options(input=given)
    with InProcessRunner([options.workload(function, options.plan())]) as runner:
        runner.measure(Request(Subject(), "steps", {"n": 16}, 60))
        return runner.measure(Request(Subject(), meter, {"n": size}, 60, **request))


def simulate(seconds, **given):
    clock = Clock()
    return measure(clock.costing(seconds), clock, **{"meter": "time", **given})


def codes(result):
    return [note.code for note in result.notes]


def samples_of(time, lines, traced=DOUBLINGS, timed=DOUBLINGS):
    """Samples from formulas. `lines` maps source text to its runs, seconds and bytes, by size."""
    samples = Samples()
    for size in timed:
        samples.add("time", size, time(size))
    for number, (source, kinds) in enumerate(lines.items(), 1):
        samples.sites[source] = Site("module.py", number, "function", source, True, "routine")
        for size in traced:
            for kind, formula in {"seconds": lambda n: 200e-9, **kinds}.items():
                samples.add_lines(kind, size, {source: formula(size)})
    for size in traced:
        samples.add("steps", size, sum(kinds["runs"](size) for kinds in lines.values()))
    return samples
