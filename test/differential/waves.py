"""Random kernels that count on a wave's lockstep.

Their lanes exchange values through memory with no barrier, and vote after uneven
branches and loops. lockstep.py says what each kernel must give.
"""

import random
from dataclasses import dataclass, replace

import lockstep as ls
from lockstep import Expression, Statement, binary, number, variable

THREADS, CELLS_PER_WAVE, COUNT = 52, 128, 3
LANE = variable("Lane")
# Where the array B lies, with the type of its pointer.
SECOND_ARRAYS = [
    ("unsigned", "Second"),
    ("unsigned", "Dynamic"),
    ("volatile unsigned", "Second"),
    ("volatile unsigned", "Cells"),
]


@dataclass(frozen=True)
class Place:
    """What a statement may use. The arms of a branch run in no fixed order, so
    they never share an array."""

    arrays: str
    depth: int = 0
    counters: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()
    # An inner loop could draw every ticket that would end the outer one.
    draws_tickets: bool = False


class Kernel:
    """The source of `case<seed>::kernel`, which the seed decides."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rng = random.Random(seed)
        self.type, self.second = self.rng.choice(SECOND_ARRAYS)
        self.flat = self.rng.random() < 0.75
        self.votes = self.rng.random() < 0.6
        self.callees: list[str] = []
        self.loops = 0
        arrays = self.rng.choice(["A", "A", "B", "AB", *[""] * self.votes])
        self.arrays = arrays
        steps = [self._statement(Place(arrays)) for _ in range(2)]
        self.body = ls.sequence([*steps, self._observe(Place(arrays))])

    def source(self) -> str:
        thread = "threadIdx.x" + ("" if self.flat else " + threadIdx.y * blockDim.x")
        homes = {"A": "First", "B": self.second}
        fill = "".join(
            f"for (unsigned I = T; I < Waves * CellsPerWave; I += Threads)"
            f" {homes[name]}[I] = I * {ord(name)};\n"
            for name in self.arrays
        )
        return (
            f"namespace case{self.seed} {{\n{''.join(self.callees)}"
            "__global__ void kernel(unsigned *Results, unsigned *Counters,"
            " unsigned *Cells, unsigned Count) {\n"
            "__shared__ unsigned First[Waves * CellsPerWave],"
            " Second[Waves * CellsPerWave];\nextern __shared__ unsigned Dynamic[];\n"
            f"unsigned T = {thread}, Lane = T % 32, V0 = T, V1 = 1;\n"
            "unsigned *Counter = Counters + T, *A = First + T / 32 * CellsPerWave;\n"
            f"{self.type} *B = {self.second} + T / 32 * CellsPerWave;\n"
            f"{fill}{'__syncthreads();' if fill else ''}\n{self.body.code}"
            "Results[T] = V0 * 31 + V1;\n}\n}"
        )

    def block(self) -> str:
        return f"dim3({THREADS})" if self.flat else f"dim3({THREADS // 4}, 4)"

    def expected(self) -> int:
        """The hash of all results that waves.h computes."""
        result = 0
        for first in range(0, THREADS, 32):
            lanes = list(range(min(32, THREADS - first)))
            start = first // 32 * CELLS_PER_WAVE
            cells = range(start, start + CELLS_PER_WAVE)
            same = {"V1": 1, "Count": COUNT, "Counter": 0}
            variables = {name: dict.fromkeys(lanes, n) for name, n in same.items()}
            variables["Lane"] = {n: n for n in lanes}
            variables["V0"] = {n: first + n for n in lanes}
            arrays = {name: [n * ord(name) for n in cells] for name in "AB"}
            self.body.run(ls.Wave(variables, arrays), lanes)
            for n in lanes:
                own = variables["V0"][n] * 31 + variables["V1"][n]
                result = (result * 1000003 + own) % ls.WORD
        return result

    def _variable(self) -> Expression:
        return variable(self.rng.choice(["V0", "V1"]))

    def _uniform(self, place: Place) -> Expression:
        """Below 8."""
        names = ["Count", *place.counters]
        if self.rng.random() < 0.4:
            return variable(self.rng.choice(names))
        return number(self.rng.choice([1, 1, 2, 4, 7]))

    def _own_index(self, place: Place) -> Expression:
        """No two lanes get the same."""
        step = self._uniform(place)
        return self.rng.choice(
            [
                LANE,
                LANE,
                binary(LANE, "+", step),
                binary(LANE, "+", self.rng.choice([16, 31, 32, 64])),
                binary(LANE, "^", step),
                binary(binary(LANE, "+", step), "%", 32),
                binary(binary(LANE, "*", 2), "+", self.rng.randrange(3)),
                binary(number(31), "-", LANE),
            ]
        )

    def _load(self, place: Place) -> Expression:
        shared = [
            self._uniform(place),
            binary(LANE, self.rng.choice("/%"), 4),
            binary(self._variable(), "%", 40),
        ]
        index = self.rng.choice([*shared, *[self._own_index(place)] * 6])
        return ls.load(self.rng.choice(place.arrays), index)

    def _vote(self, place: Place) -> Expression:
        if self.rng.random() < 0.25:
            return ls.fetch(self._variable(), self._own_index(place))
        test = self.rng.choice([number(1), self._test(place, simple=True)])
        return ls.vote(self.rng.choice(["ballot"] * 4 + ["any", "all"]), test)

    def _value(self, place: Place) -> Expression:
        kinds = [self._load] * 3 * bool(place.arrays) + [self._vote] * 2 * self.votes
        return self.rng.choice([*kinds, self._uniform])(place)

    def _test(self, place: Place, simple: bool = False) -> Expression:
        """Never a constant, which would make two arms of `if (...) return`."""
        if not simple and self.rng.random() < 0.3:
            mixed = binary(self._value(place), "+", self._variable())
            right = binary(binary(mixed, "%", 3), "!=", 0)
            return ls.logical(self._test(place), self.rng.choice(["&&", "||"]), right)
        step = self._uniform(place)
        return self.rng.choice(
            [
                binary(LANE, self.rng.choice(["<", ">=", "=="]), step),
                binary(LANE, self.rng.choice(["<", ">="]), 16),
                binary(binary(LANE, "%", binary(step, "*", 2)), "==", 0),
                binary(binary(LANE, "^", step), "<", LANE),
                binary(binary(binary(LANE, "+", step), "%", 3), "!=", 0),
                binary(binary(self._variable(), "&", 2), "==", 0),
                binary(variable(self.rng.choice(["Count", *place.counters])), "==", 2),
            ]
        )

    def _observe(self, place: Place) -> Statement:
        target = self._variable()
        mixed = binary(binary(target, "*", 5), "+", self._value(place))
        return ls.assign(target.code, mixed)

    def _write(self, place: Place) -> Statement:
        array, index = self.rng.choice(place.arrays), self._own_index(place)
        if array == "A" and self.rng.random() < 0.1:
            return ls.copy_pair(array, LANE, binary(LANE, "+", self._uniform(place)))
        kept = self.rng.choice([self._variable(), ls.load(array, index)])
        return ls.store(array, index, binary(kept, "+", self._value(place)))

    def _body(self, place: Place) -> Statement:
        inner = replace(place, depth=place.depth + 1)
        count = self.rng.choice([1, 1, 2, 2, 3] if place.depth == 0 else [1, 1, 2])
        steps = [self._statement(inner) for _ in range(count)]
        if place.jumps and self.rng.random() < 0.4:
            leave = ls.jump(self.rng.choice(place.jumps), self._test(place))
            steps.insert(self.rng.randint(0, count), leave)
        return ls.sequence(steps)

    def _branch(self, place: Place) -> Statement:
        test = self._test(place)
        if self.rng.random() < 0.6:
            return ls.branch(test, self._body(place), ls.sequence([]))
        then = self._body(replace(place, arrays=place.arrays[:1]))
        return ls.branch(
            test, then, self._body(replace(place, arrays=place.arrays[1:]))
        )

    def _switch(self, place: Place) -> Statement:
        inner = replace(place, jumps=tuple(j for j in place.jumps if j != "break"))
        value = binary(binary(LANE, "+", self._uniform(place)), "%", 3)
        return ls.switch(value, self._body(inner), self._body(inner))

    def _loop(self, place: Place) -> Statement:
        self.loops += 1
        name = f"I{self.loops}"
        uneven = binary(binary(LANE, "+", self._uniform(place)), "%", 4)
        limit = self.rng.choice([variable("Count"), number(2), uneven, uneven])
        test = binary(variable(name), "<", limit)
        jumps = tuple(dict.fromkeys([*place.jumps, "break", "continue"]))
        inner = replace(place, counters=(*place.counters, name), jumps=jumps)
        if not place.draws_tickets and self.rng.random() < 0.2:
            test = binary(binary(ls.ticket(), "%", binary(uneven, "+", 2)), "!=", 1)
            inner = replace(inner, draws_tickets=True)
        kind = self.rng.choice(["for", "while", "do"])
        return ls.loop(kind, name, test, self._body(inner))

    def _call(self, place: Place) -> Statement:
        body = self._body(replace(place, counters=(), jumps=("return",)))
        name = f"callee{len(self.callees)}"
        self.callees.append(
            f"__device__ {self.rng.choice(['', '__noinline__'])} unsigned {name}("
            f"unsigned *A, {self.type} *B, unsigned *Counter, unsigned Lane,"
            f" unsigned Count, unsigned V0, unsigned V1) {{\n{body.code}return V0;\n}}\n"
        )
        return ls.call(f"{name}(A, B, Counter, Lane, Count, V0, V1)", body)

    def _statement(self, place: Place) -> Statement:
        if self.rng.random() < (0.6, 0.3, 0.1, 0)[place.depth]:
            nested = [self._branch] * 3 + [self._loop] * 4 + [self._call, self._switch]
            return self.rng.choice(nested)(place)
        if place.arrays and self.rng.random() < 0.6:
            return self._write(place)
        return self._observe(place)


def program(seeds: range) -> str:
    """A HIP program that names each case on which device and model differ."""
    kernels = [Kernel(seed) for seed in seeds]
    cases = "\n".join(kernel.source() for kernel in kernels)
    checks = "".join(
        f"Failures += !agrees({k.seed}, case{k.seed}::kernel, {k.block()},"
        f" {k.expected()}u);\n"
        for k in kernels
    )
    return (
        f'#include "waves.h"\n{cases}\n'
        f"int main() {{\nint Failures = 0;\n{checks}return Failures != 0;\n}}\n"
    )
