"""Random kernels whose threads branch and loop differently between barriers.

They test how a driver runs a block, where cases.py tests what a thread computes.
"""

import random

TYPES = ["unsigned char", "unsigned short", "unsigned", "Word"]
PARAMETERS = (
    "unsigned char *A, unsigned char *B, Word *Results, Word *Total, unsigned Count"
)
INVARIANT_TESTS = ["(T & 1)", "(T < Count)", "(T == 0)", "(T >= 32)", "(Count & 2)"]
LOOPS = [
    "for (unsigned I = 0; I < Count; ++I)",
    "for (unsigned I = 0; I < Count * 3; ++I)",
    "for (unsigned I = T; I < Count * 9; I += 16)",
]


class Block:
    """The source of `case<seed>::kernel` and `onHost`, which the seed decides.

    A thread touches only its own slot of A and B. Even phases write its element
    of Shared, and odd ones read any, so there is no race.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rng = random.Random(seed)
        self.slot_bytes = self.rng.choice([8, 16, 24, 32])
        self.private_length = self.rng.choice([1, 2, 7])
        self.reads_shared = False

    def source(self) -> str:
        count = self.rng.choice([1, 1, 2, 2, 4])
        phases = [
            self._phase(number, 6 if count == 1 else 2) for number in range(count)
        ]
        phases[0] = self._start() + phases[0]
        phases[-1] += f"Results[T] = V[0] ^ V[1] * 3 ^ V[2] * 5 ^ {self._private()};\n"
        repeat = self.rng.choice(["", *LOOPS[:1] * 3]) if count > 1 else ""
        barrier = "__syncthreads();\n" if count > 1 else ""
        on_device = "".join(phase + barrier for phase in phases)
        on_host = "".join(
            "for (unsigned T = 0; T < Threads; ++T) {\n"
            f"auto &[V, Private] = States[T];\n{phase}}}\n"
            for phase in phases
        )
        state = f"Word V[3]; unsigned Private[{self.private_length}];"
        return (
            f"namespace case{self.seed} {{\n"
            f"__global__ void kernel({PARAMETERS}) {{\n"
            f"__shared__ unsigned Shared[Threads]; unsigned T = threadIdx.x; {state}\n"
            f"{repeat} {{\n{on_device}}}\n}}\n"
            f"[[clang::optnone]] void onHost({PARAMETERS}) {{\n"
            f"unsigned Shared[Threads]; struct {{ {state} }} States[Threads];\n"
            f"{repeat} {{\n{on_host}}}\n}}\n}}"
        )

    def _start(self) -> str:
        private = "".join(f"Private[{n}] = {n}; " for n in range(self.private_length))
        return f"V[0] = T; V[1] = Count; V[2] = 1; Shared[T] = T; {private}\n"

    def _phase(self, number: int, most_statements: int) -> str:
        self.reads_shared = number % 2 == 1
        length = self.rng.randint(1, most_statements)
        return "".join(self._statement(0) for _ in range(length))

    def _variable(self) -> str:
        return f"V[{self.rng.randrange(3)}]"

    def _private(self) -> str:
        index = self.rng.choice(["T", "T", "Count", self._variable()])
        return f"Private[{index} % {self.private_length}]"

    def _slot(self) -> str:
        size = self.rng.choice([0, 1, 2, 2, 3, 3])
        address = f"{self.rng.choice('AB')} + T * {self.slot_bytes}"
        index = self.rng.randrange(self.slot_bytes >> size)
        return f"((Aliasing<{TYPES[size]}> *)({address}))[{index}].Value"

    def _value(self, depth: int) -> str:
        if depth < 2 and self.rng.random() < 0.5:
            left, right = self._value(depth + 1), self._value(depth + 1)
            operator = self.rng.choice([*"+-*^|", f"& 1 ? {self._value(2)} :"])
            return f"({left} {operator} {right})"
        leaves = ["T", "Count", self._variable(), self._slot(), self._private()]
        if self.reads_shared:
            leaves.append(f"Shared[(T + {self.rng.randrange(64)}) % Threads]")
        return f"Word({self.rng.choice(leaves)})"

    def _condition(self, depth: int) -> str:
        if depth < 2 and self.rng.random() < 0.4:
            left, right = self._condition(depth + 1), self._condition(depth + 1)
            operator = self.rng.choice(["&&", "||", f"? {self._condition(2)} :"])
            return f"({left} {operator} {right})"
        return self.rng.choice([*INVARIANT_TESTS, f"({self._value(1)} & 4)"])

    def _statement(self, depth: int) -> str:
        if depth < 2 and self.rng.random() < 0.5:
            first, second = self._statement(depth + 1), self._statement(depth + 1)
            return self.rng.choice(
                [
                    f"if ({self._condition(0)}) {{\n{first}}}\n",
                    f"if ({self._condition(0)}) {{\n{first}}} else {{\n{second}}}\n",
                    f"{self.rng.choice(LOOPS)} {{\n{first}{second}V[0] += I;\n}}\n",
                ]
            )
        if self.rng.random() < 0.05:
            return f"add(Total, {self._value(0)});\n"
        targets = [self._slot(), self._slot(), self._variable(), self._private()]
        if not self.reads_shared:
            targets.append("Shared[T]")
        operator = self.rng.choice(["=", "=", "+="])
        return f"{self.rng.choice(targets)} {operator} {self._value(0)};\n"


def program(seeds: range) -> str:
    """A HIP program that names each case on which device and host differ."""
    cases = "\n".join(Block(seed).source() for seed in seeds)
    checks = "".join(
        f"Failures += !agrees<case{n}::kernel, case{n}::onHost>({n});\n" for n in seeds
    )
    return (
        f'#include "blocks.h"\n{cases}\n'
        f"int main() {{\nint Failures = 0;\n{checks}return Failures != 0;\n}}\n"
    )
