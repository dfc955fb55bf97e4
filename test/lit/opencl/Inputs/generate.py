#!/usr/bin/env python3
"""Prints a HIP program of random kernels that branch around barriers and warp
operations, and that checks them against a model whose lanes run in step.

usage: generate.py SEED KERNELS
"""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass

THREADS = 70
ALL_BITS = 2**32 - 1


@dataclass
class Block:
    """Each thread's variable x, and the counters of the loops being run."""

    x: list[int]
    counters: list[int]


# Runs on the active threads, and gives those that have not returned.
Model = Callable[[Block, set[int]], set[int]]
Statement = tuple[str, Model]
# Gives one thread's value from the state of all.
Operand = Callable[[Block, set[int], int], int]


def warp_of(thread: int, active: set[int]) -> list[int]:
    return [other for other in active if other // 32 == thread // 32]


def mix(code: str, operand: Operand) -> Statement:
    def run(block: Block, active: set[int]) -> set[int]:
        values = {t: operand(block, active, t) for t in active}
        for t, value in values.items():
            block.x[t] = (block.x[t] * 31 + value + t) & ALL_BITS
        return active

    return f"x = x * 31 + unsigned({code}) + t;", run


def leave(block: Block, active: set[int]) -> set[int]:
    return set()


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.may_diverge = self.random.random() < 0.6
        self.uses_warps = self.random.random() < 0.7

    def small_number(self, loops: int, uniform: bool) -> tuple[str, Operand]:
        shift, modulus = self.random.randrange(6), self.random.randint(2, 4)
        if not uniform:
            if self.random.random() < 0.5:
                return (
                    f"(t >> {shift}) % {modulus}",
                    lambda b, _, t: (t >> shift) % modulus,
                )
            return f"(x >> 7) % {modulus}", lambda b, _, t: (b.x[t] >> 7) % modulus
        counters = "".join(f" + i{level}" for level in range(loops))
        return (
            f"(one + {shift}{counters}) % {modulus}",
            lambda b, _, t: (1 + shift + sum(b.counters)) % modulus,
        )

    def operation(self, uniform: bool) -> Statement:
        distance = self.random.randint(1, 31)

        def read(block: Block, active: set[int], t: int) -> int:
            return block.x[t] if t in active else 0

        choices = [mix(str(distance), lambda b, a, t: distance)]
        if self.uses_warps:
            choices += [
                mix(
                    f"__shfl_xor(x, {distance})",
                    lambda b, a, t: read(b, a, t ^ distance),
                ),
                mix(
                    "__ballot(x & 8)",
                    lambda b, a, t: sum(
                        1 << u % 32 for u in warp_of(t, a) if b.x[u] & 8
                    ),
                ),
            ]
        if uniform:
            choices += 2 * [
                mix(
                    f"exchange(x, (t + {distance}) % Threads)",
                    lambda b, a, t: read(b, a, (t + distance) % THREADS),
                )
            ]
        if uniform and self.uses_warps:
            choices.append(
                mix(
                    "__syncthreads_count(x & 4)",
                    lambda b, a, t: sum(b.x[u] >> 2 & 1 for u in a),
                )
            )
        return self.random.choice(choices)

    def branch(self, depth: int, loops: int, uniform: bool) -> Statement:
        code, condition = self.small_number(loops, uniform)
        then_code, then = self.sequence(depth, loops, uniform)
        else_code, otherwise = self.sequence(depth, loops, uniform)
        if self.random.random() < 0.2:
            else_code, otherwise = "return;", leave

        def run(block: Block, active: set[int]) -> set[int]:
            taken = {t for t in active if condition(block, active, t)}
            return then(block, taken) | otherwise(block, active - taken)

        return f"if ({code}) {{\n{then_code}\n}} else {{\n{else_code}\n}}", run

    def loop(self, depth: int, loops: int, uniform: bool) -> Statement:
        code, count = self.small_number(loops, uniform)
        body_code, body = self.sequence(depth, loops + 1, uniform)

        def run(block: Block, active: set[int]) -> set[int]:
            trips = {t: count(block, active, t) for t in active}
            for trip in range(max(trips.values(), default=-1) + 1):
                inside = {t for t in active if trip <= trips[t]}
                block.counters.append(trip)
                active = (active - inside) | body(block, inside)
                block.counters.pop()
            return active

        i, n = f"i{loops}", f"n{loops}"
        head = f"for (unsigned {i} = 0, {n} = {code}; {i} <= {n}; ++{i})"
        return f"#pragma unroll 1\n{head} {{\n{body_code}\n}}", run

    def statement(self, depth: int, loops: int, uniform: bool) -> Statement:
        if depth == 0 or self.random.random() < 0.5:
            return self.operation(uniform)
        uniform &= not self.may_diverge or self.random.random() < 0.5
        build = self.random.choice([self.branch, self.loop])
        return build(depth - 1, loops, uniform)

    def sequence(self, depth: int, loops: int, uniform: bool) -> Statement:
        count = self.random.randint(1, 3) + 2 * (depth == 3)
        parts = [self.statement(depth, loops, uniform) for _ in range(count)]

        def run(block: Block, active: set[int]) -> set[int]:
            for _, part in parts:
                active = part(block, active)
            return active

        return "\n".join(code for code, _ in parts), run


PROLOGUE = f"""#include "check.h"
constexpr unsigned Threads = {THREADS};
// Gives 0 if the source has returned.
__device__ unsigned exchange(unsigned value, unsigned source) {{
  __shared__ unsigned cells[Threads];
  cells[source] = 0;
  __syncthreads();
  cells[threadIdx.x] = value;
  __syncthreads();
  value = cells[source];
  __syncthreads();
  return value;
}}
static void check(const char *name, void (*kernel)(unsigned *, unsigned), Values want) {{
  DeviceArray<unsigned> out(Threads);
  kernel<<<1, Threads>>>(out.get(), 1);
  expectEqual(name, out.read(), want);
}}"""


def main() -> None:
    first, count = map(int, sys.argv[1:])
    print(PROLOGUE)
    checks = []
    for seed in range(first, first + count):
        code, model = Generator(seed).sequence(3, 0, True)
        print(f"__global__ void seed{seed}(unsigned *out, unsigned one) {{")
        print(
            f"unsigned t = threadIdx.x, x = t * 2654435761u;\n{code}\nout[t] = x;\n}}"
        )
        block = Block([t * 2654435761 & ALL_BITS for t in range(THREADS)], [])
        finished = model(block, set(range(THREADS)))
        want = ", ".join(f"{x * (t in finished)}u" for t, x in enumerate(block.x))
        checks.append(f'check("seed {seed}", seed{seed}, {{{want}}});')
    print("int main() {", *checks, "return finish();\n}", sep="\n")


if __name__ == "__main__":
    main()
