"""What ten times the input costs on the worst shapes, and what a refusal costs."""

from . import harness, repair
from .documents import dump
from .harness import Cost, Job
from .shapes import GROWING, REFUSED, Shape
from .tables import Rows, duration, size, target, times
from .workloads import Run

# Ten times the data outgrows caches, so linear work may cost up to this; quadratic work costs 100.
LINEAR = 25
# Smaller figures are noise, and count as these.
LEAST_SECONDS = 0.0005
LEAST_PEAK = 500_000


def _measure(shape: Shape, count: int) -> tuple[int, Cost]:
    rules, text = shape.make(count)
    path = harness.stored(f"{shape.name}-{count}.json", lambda: text)
    return len(dump(rules)) + len(text), harness.cheapest(Job(shape.contender, path, rules))


def growth(run: Run) -> Rows:
    yield ["shape", "size", "outcome", "time", "peak", "time over a tenth", "peak over a tenth", "target"]
    for shape in filter(lambda shape: run.wants(shape.name), (*GROWING, *repair.GROWING)):
        (_, small), (total, large) = (_measure(shape, shape.count * scale) for scale in (1, 10))
        time = large.seconds / max(small.seconds, LEAST_SECONDS)
        peak = large.peak / max(small.peak, LEAST_PEAK)
        met = {small.outcome, large.outcome} <= set(shape.outcomes) and time <= LINEAR and peak <= LINEAR
        outcome = ", then ".join(dict.fromkeys((small.outcome, large.outcome)))
        figures = duration(large.seconds), size(large.peak), times(time), times(peak)
        yield [shape.name, size(total), outcome, *figures, target("about 10×", met)]


def refusals(run: Run) -> Rows:
    yield ["input", "size", "outcome", "time", "peak", "target"]
    for shape in filter(lambda shape: run.wants(shape.name), REFUSED):
        total, cost = _measure(shape, shape.count)
        goal = target("refused in 1 s", cost.outcome in shape.outcomes and cost.seconds <= 1)
        yield [shape.name, size(total), cost.outcome, duration(cost.seconds), size(cost.peak), goal]
