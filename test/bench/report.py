"""Turns samples into ratios, and prints them."""

import math
import statistics
from dataclasses import dataclass, field

from model import Benchmark

# For each figure, its value in each round.
Samples = dict[str, list[float]]


@dataclass
class Spread:
    median: float
    least: float
    most: float

    def __str__(self) -> str:
        return f"{self.median:.2f} ({self.least:.2f} to {self.most:.2f})"


@dataclass
class Result:
    name: str
    # By side, the subject first.
    samples: dict[str, Samples] = field(default_factory=dict)
    # By baseline, then figure: the baseline's value over the subject's.
    ratios: dict[str, dict[str, Spread]] = field(default_factory=dict)
    quotients: dict[str, Spread] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    failure: str | None = None


def spread(values: list[float]) -> Spread:
    return Spread(statistics.median(values), min(values), max(values))


def divide(tops: list[float], bottoms: list[float]) -> list[float]:
    """Pairs the samples of one round, which ran under like conditions."""
    return [top / bottom for top, bottom in zip(tops, bottoms)]


def add_ratios(benchmark: Benchmark, result: Result) -> None:
    (_, subject), *baselines = result.samples.items()
    divisors = {name: values for name, values in subject.items() if all(values)}
    for label, samples in baselines:
        rounds = {
            name: divide(samples[name], values)
            for name, values in divisors.items()
            if name in samples
        }
        if benchmark.geomean:
            rounds["geomean"] = [
                math.prod(ratios) ** (1 / len(ratios))
                for ratios in zip(*rounds.values())
            ]
        result.ratios[label] = {name: spread(each) for name, each in rounds.items()}
    for top, bottom in benchmark.quotients:
        if top in subject and bottom in divisors:
            quotients = divide(subject[top], divisors[bottom])
            result.quotients[f"{top} / {bottom}"] = spread(quotients)


def median_cell(samples: Samples, name: str) -> str:
    return f"{statistics.median(samples[name]):.6g}" if name in samples else ""


def table(result: Result) -> list[list[str]]:
    (subject_label, subject), *baselines = result.samples.items()
    names = dict.fromkeys(subject)
    for ratios in result.ratios.values():
        names.update(dict.fromkeys(ratios))
    rows = [["", subject_label]]
    rows += [[name, median_cell(subject, name)] for name in names]
    for label, samples in baselines:
        rows[0] += [label, "ratio"]
        for row, name in zip(rows[1:], names):
            row += [median_cell(samples, name), str(result.ratios[label].get(name, ""))]
    return rows


def render(result: Result) -> str:
    lines = [f"== {result.name}"]
    if result.failure:
        lines.append(f"FAILED: {result.failure}")
    elif result.samples:
        rows = table(result)
        first, *widths = [max(map(len, column)) for column in zip(*rows)]
        for name, *cells in rows:
            padded = [cell.rjust(width) for cell, width in zip(cells, widths)]
            lines.append("  ".join([name.ljust(first), *padded]).rstrip())
        lines += [f"{name}: {value}" for name, value in result.quotients.items()]
    lines += [f"skipped {reason}" for reason in result.skipped]
    return "\n".join(lines)
