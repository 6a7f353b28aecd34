"""The loop. Every front measures through `run_session`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..analysis.prediction import crossovers
from ..measure.protocol import Runner, Subject
from ..result import Result
from .conclusion import conclude
from .early_exit import dearer_shape
from .inquiry import Inquiry
from .plan import Budget, Plan
from .sampler import Obstacle
from .sharpen import sharpen
from .study import Study
from .timing import ENOUGH_SIZES

# After the first climb, a round of repeats for each of these: the sizes that are this quick.
# Short calls are the noisy ones, and an open verdict asks for more by itself.
_REPEAT_SECONDS = (0.012, 0.004)
# In a race, or at sizes that were asked for, the times themselves are the point of the run.
_REPEAT_IF_REQUESTED_SECONDS = (0.15, 0.15)
# Exploring leaves this much of the budget for settling.
_EXPLORE_SHARE = 0.7
# Each level lets a further reading cost this many times the usual.
_EFFORTS = (4, 16)
# In a race the slower entrant follows the faster one up to calls this long.
_RACE_SECONDS = 0.1


def run_session(targets: Sequence[tuple[Runner, int]], plan: Plan) -> list[Result]:
    """One result for each target and shape. A target is a runner and a place in its list.

    Several targets are timed interleaved, on the same inputs. After Ctrl-C the results hold what
    was measured, with `stopped.reason` "interrupted".
    """
    subjects = []
    for runner, place in targets:
        its_plan = plan.with_declared(runner.describe(Subject(place)).declared)
        for shape in its_plan.shapes or [None]:
            runner.describe(Subject(place, shape))
            subjects.append((runner, Subject(place, shape), its_plan))
    # The clock starts once everything is imported.
    budget = Budget(plan.budget)
    inquiries = [
        Inquiry(runner, subject, its_plan, budget) for runner, subject, its_plan in subjects
    ]
    try:
        _measure(inquiries, budget, racing=len(targets) > 1)
        if len(inquiries) == 1:
            inquiries = [_least_flattering(inquiries[0], budget)]
        results = [
            _decide(inquiry, budget, len(inquiries) - done)
            for done, inquiry in enumerate(inquiries)
        ]
    except KeyboardInterrupt:
        for study in _studies(inquiries):
            study.sampler.obstacle = Obstacle("interrupted", study.sampler.pending)
        results = [conclude(inquiry) for inquiry in inquiries]
    if len(targets) == len(inquiries) > 1:
        series = [each.studies[0].samples.series(each.studies[0].meter) for each in inquiries]
        for crossover in crossovers(results, series):
            next(each for each in results if each.id == crossover.faster).crossovers.append(
                crossover
            )
    return results


def _studies(inquiries: list[Inquiry]) -> list[Study]:
    return [study for inquiry in inquiries for study in inquiry.studies]


def _measure(inquiries: list[Inquiry], budget: Budget, racing: bool = False) -> None:
    studies = _studies(inquiries)
    _in_turn(studies, Study.explore, budget, _EXPLORE_SHARE)
    budget.allow(1)
    if racing and not inquiries[0].plan.sizes:
        _level_ladders(studies)
    requested = any(inquiry.plan.sizes for inquiry in inquiries)
    if requested:
        # The largest sizes may use up the budget, so the others get a repeat first.
        _repeat(studies, _REPEAT_SECONDS[:1])
        _in_turn(studies, Study.settle, budget, 1 - _EXPLORE_SHARE)
        budget.allow(1)
        climbing = [study for inquiry in inquiries for study in inquiry.axes]
        while climbing := [study for study in climbing if study.next_requested()]:
            pass
    _repeat(studies, _REPEAT_IF_REQUESTED_SECONDS if requested or racing else _REPEAT_SECONDS)
    if not racing:
        _in_turn(studies, sharpen, budget, 1 - _EXPLORE_SHARE)
    _in_turn(studies, Study.settle, budget, 1)
    _in_turn(studies, Study.look_for_drift, budget, 1)


def _in_turn(
    studies: list[Study], work: Callable[[Study], None], budget: Budget, share: float
) -> None:
    for done, study in enumerate(studies):
        budget.allow(share / (len(studies) - done))
        work(study)


def _level_ladders(studies: list[Study]) -> None:
    measured = [study for study in studies if study.measurable]
    top = max((study.ladder.timed[-1] for study in measured), default=0)
    for study in measured:
        while study.ladder.timed[-1] < top and study.ladder.extend(_RACE_SECONDS):
            pass
    # One table needs sizes in common: those of the entrant that stopped first.
    start = min((min(study.series()) for study in measured), default=0)
    for study in measured:
        study.report_from = start


def _repeat(studies: list[Study], rounds: tuple[float, ...]) -> None:
    """Down the sizes and up again, across all studies, so that drift does not become slope."""
    wanted = [{*study.ladder.timed[-ENOUGH_SIZES:], *study.series()} for study in studies]
    sizes = sorted(set().union(*wanted))
    for seconds in rounds:
        sizes.reverse()
        for size in sizes:
            for study, its_sizes in zip(studies, wanted, strict=True):
                if size in its_sizes:
                    study.repeat(size, seconds)


def _decide(inquiry: Inquiry, budget: Budget, sharing: int) -> Result:
    """Conclude. An open check gets more effort, and a failed one is measured again."""

    def settled_with(effort: float) -> Result:
        _in_turn(inquiry.studies, lambda study: study.settle(effort), budget, 1 / sharing)
        return conclude(inquiry)

    result = conclude(inquiry)
    if result.doubt or not inquiry.measurable:
        return result
    efforts, confirmed = list(_EFFORTS), False
    while True:
        if not confirmed and (result.status == "fail" or inquiry.plan.thorough):
            _in_turn(inquiry.studies, Study.confirm, budget, 1 / sharing)
            result, confirmed = settled_with(1), True
        elif efforts and result.status == "inconclusive":
            result = settled_with(efforts.pop(0))
        else:
            return result


def _least_flattering(inquiry: Inquiry, budget: Budget) -> Inquiry:
    budget.allow(_EXPLORE_SHARE)
    rival = dearer_shape(inquiry, budget)
    if rival is None:
        return inquiry
    _measure([rival], budget)
    usual, worse = inquiry.studies[0], rival.studies[0]
    return (
        rival if worse.measurable and worse.verdict().growth > usual.verdict().growth else inquiry
    )
