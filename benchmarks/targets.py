"""What `speed.py` runs in each scenario, and the limits that it holds the results to."""

from typing import Literal, NamedTuple

SCENARIOS = {
    "small": "a clean graph of 200 nodes",
    "large": "a clean graph of --nodes nodes",
    "damaged": "the same with a dialect field on every edge, and with 10% dangling edges",
    "repair": "`fix` with 10% of the references broken, at full and quarter size",
    "shapes": "the inputs that invite quadratic work, at full and quarter size",
    "huge": "a clean graph ten times the size",
}
SHAPES = ("dangling-ids", "duplicate-id", "hub", "one-line")
# At four times the size, linear work takes 4 times as long and quadratic work 16 times.
MOST_GROWTH = 6


class Graph(NamedTuple):
    variant: str
    nodes: int

    def __str__(self) -> str:
        return f"{self.variant} {self.nodes:,}"


class Job(NamedTuple):
    command: str
    graph: Graph


class Target(NamedTuple):
    job: Job
    limit: float
    against: Job | None  # the limit is a ratio to this, or else absolute
    unit: Literal["seconds", "megabytes"] = "seconds"

    def __str__(self) -> str:
        text = f"{self.job.command}, {self.job.graph}: {'time' if self.unit == 'seconds' else 'memory'}"
        if self.against is None:
            return f"{text} in {self.unit}"
        return f"{text} against {self.against.command if self.against.graph == self.job.graph else self.against.graph}"


SMALL = Graph("clean", 200)


def scenario(name: str, nodes: int) -> tuple[list[Job], list[Target]]:
    """graphvet's jobs, and the targets. Baselines and peers run on every graph."""
    clean = Graph("clean", nodes)
    gate = Job("gate", clean)
    match name:
        case "small":
            return _jobs("gate check fix", SMALL), [
                Target(Job("gate", SMALL), 10, Job("python", SMALL)),
                *(Target(job, 1, Job("upstream-loader", SMALL)) for job in _jobs("gate check", SMALL)),
            ]
        case "large":
            return _jobs("gate check fix validate", clean), [
                Target(gate, 3, Job("node", clean)),
                Target(gate, 400, None, "megabytes"),
                Target(gate, 0.7, Job("upstream-gate", clean)),
                Target(gate, 1, Job("upstream-gate", clean), "megabytes"),
                Target(Job("validate", clean), 1, Job("upstream-loader", clean)),
            ]
        case "damaged":
            damaged = Graph("dialect", nodes), Graph("dangling", nodes)
            return _jobs("gate check fix", clean, *damaged), [
                *(Target(job, 2.5, gate) for job in _jobs("gate", *damaged)),
                Target(Job("fix", damaged[0]), 5, Job("check", damaged[0])),
                Target(Job("fix", damaged[0]), 900, None, "megabytes"),
            ]
        case "repair":
            broken = Graph("broken-references", nodes)
            fix = Job("fix", broken)
            jobs = _jobs("check fix", clean, _quarter(broken), broken)
            return jobs, [Target(fix, 5, Job("check", broken)), _linear(fix)]
        case "shapes":
            jobs = _jobs("gate check check-json fix", *(Graph(shape, nodes) for shape in SHAPES))
            quarters = [Job(job.command, _quarter(job.graph)) for job in jobs]
            return [*_jobs("gate check check-json fix", clean), *quarters, *jobs], list(map(_linear, jobs))
        case "huge":
            huge = Job("gate", Graph("clean", nodes * 10))
            return [gate, huge], [Target(huge, 12, gate), Target(huge, 12, gate, "megabytes")]
    raise KeyError(name)


def _jobs(commands: str, *graphs: Graph) -> list[Job]:
    return [Job(command, graph) for graph in graphs for command in commands.split()]


def _quarter(graph: Graph) -> Graph:
    return Graph(graph.variant, graph.nodes // 4)


def _linear(job: Job) -> Target:
    return Target(job, MOST_GROWTH, Job(job.command, _quarter(job.graph)))
