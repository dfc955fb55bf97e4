"""Random functions of statements over structs, bit-fields, arrays and memory."""

import random
from collections.abc import Callable

from expressions import FLOATS, STANDARD, UNSIGNED, WORD, Expressions, Integer

INPUTS = 16
PARAMETERS = "Record Own, const Word *In, Memory &Global, unsigned Depth"


class Case:
    """The source of `case<seed>::compute`, which the seed alone decides."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rng = random.Random(seed)
        self.values = Expressions(self.rng)
        self.names = 0
        self.fields = [f"F{n}" for n in range(self.rng.randint(2, 7))]
        self.variables = {f"V{n}": self.values.any_type() for n in range(5)}
        self.targets = [*self.variables, *(f"Own.{name}" for name in self.fields)]
        self.callees: list[str] = []

    def source(self) -> str:
        parts = [f"namespace case{self.seed} {{", self._record()]
        parts += [f"BOTH Record second({PARAMETERS});"]
        for name in ("first", "second"):
            parts += [self._callee(name)]
        self.callees = ["first", "second"]
        parts += [
            "BOTH Word compute(const Word *In, Memory &Global) {",
            "Record Own = {};",
            *(f"Own.{name} = {self._input()};" for name in self.fields),
            self._body(self.rng.randint(3, 8), depth=2),
            "mixMemory(Hash, Local);",
            "return Hash;\n}\n}",
        ]
        return "\n".join(parts)

    def _record(self) -> str:
        members = []
        for name in self.fields:
            kind = self.rng.choice(STANDARD)
            width = self.rng.choice([f" : {self.rng.randint(1, kind.bits)}"] * 3 + [""])
            members += [f"{kind} {name}{width};"]
        packed = self.rng.choice(["", "__attribute__((packed))"])
        return f"struct {packed} Record {{ {' '.join(members)} }};"

    def _callee(self, name: str) -> str:
        attribute = self.rng.choice(["", "__attribute__((noinline))"])
        return (
            f"{attribute} BOTH Record {name}({PARAMETERS}) {{\n"
            f"{self._body(1, depth=1, recurses=self.rng.random() < 0.3)}\n"
            "Own.F0 = Hash;\nreturn Own;\n}"
        )

    def _recursive_call(self) -> str:
        either = f"({self.values.condition()} ? first : second)"
        callee = self.rng.choice(["first", "second", either])
        return f"if (Depth) Own = {callee}(Records[1], In, Local, Depth - 1);"

    def _input(self) -> str:
        return f"In[{self.rng.randrange(INPUTS)}]"

    def _body(self, statements: int, depth: int, recurses: bool = False) -> str:
        self.values.integers = [*self.targets, "Hash"]
        self.values.floats = [f"R{bits}" for bits in FLOATS.values()]
        lines = [
            "Word Hash = 0;",
            "Record Records[3] = {Own, Own, Own};",
            "Memory Local = Global, *Chosen = &Global;",
            *(
                f"{kind} {name} = (unsigned _BitInt(128)){self._input()} << 64 | {self._input()};"
                for name, kind in self.variables.items()
            ),
            *(
                f"{kind} R{bits} = (double)(int){self._input()} / 4096;"
                for kind, bits in FLOATS.items()
            ),
            *(self._statement(depth) for _ in range(statements)),
            *([self._recursive_call()] if recurses else []),
            *(f"mix(Hash, {name});" for name in self.targets),
            *(
                f"mix(Hash, (unsigned _BitInt(128)){name} >> 64);"
                for name, kind in self.variables.items()
                if kind.bits > 64
            ),
            *(
                f"mix(Hash, __builtin_bit_cast({Integer(bits, False)}, R{bits}));"
                for bits in FLOATS.values()
            ),
        ]
        return "\n".join(lines)

    def _fresh(self) -> str:
        self.names += 1
        return f"N{self.names}"

    def _block(self, depth: int) -> str:
        count = self.rng.randint(1, 2)
        return "{\n" + "\n".join(self._statement(depth) for _ in range(count)) + "\n}"

    def _statement(self, depth: int) -> str:
        simple = [self._assign] * 4 + [self._records, self._memory, self._atomic]
        nested: list[Callable[[int], str]] = [self._branch, self._loop, self._switch]
        if depth > 0 and self.rng.random() < 0.4:
            return self.rng.choice(nested)(depth - 1)
        return self.rng.choice(simple)()

    def _assign(self) -> str:
        if self.rng.random() < 0.2:
            kind, bits = self.rng.choice(list(FLOATS.items()))
            return f"R{bits} = {self.values.real(kind)};"
        target = self.rng.choice(self.targets)
        value = self.values.integer(self.variables.get(target, self.values.any_type()))
        return f"{target} = {value};\nmix(Hash, {target});"

    def _records(self) -> str:
        element = f"Records[{self.values.below(3)}]"
        field, value = self.rng.choice(self.fields), self.values.integer(WORD, 1)
        forms = [
            f"{element}.{field} = {value};\nOwn = Records[{self.values.below(3)}];",
            f"Own = {self.values.condition()} ? Own : {element};",
            f"__builtin_memcpy(&Own, Chosen->Bytes + {self.values.below(256)}, sizeof Own);",
        ]
        if self.callees:
            first, second = self.rng.sample(self.callees, 2)
            either = f"({self.values.condition()} ? {first} : {second})"
            arguments = f"{element}, In, *Chosen, {self.values.below(4)}"
            forms += [f"Own = {f}({arguments});" for f in (first, either)]
        return self.rng.choice(forms)

    def _memory(self) -> str:
        def place(owner: str) -> str:
            return f"{owner}Bytes + {self.values.below(200)}"

        size = self.rng.choice([self.values.below(200), self.rng.randrange(200)])
        value, index = self.values.integer(UNSIGNED, 1), self._fresh()
        forms = [
            f"Chosen = {self.values.condition()} ? &Local : &Global;",
            f"__builtin_memcpy({place('Local.')}, {place('Global.')}, {size});",
            f"__builtin_memmove({place('Chosen->')}, {place('Global.')}, {size});",
            f"__builtin_memset({place('Chosen->')}, {value}, {size});",
            f"for (unsigned {index} = {size}; {index}--;) Chosen->Bytes[{index}] = V0;",
        ]
        return self.rng.choice(forms)

    def _atomic(self) -> str:
        kind = self.rng.choice(STANDARD)
        cell = f"({kind} *)&Global.Cells{kind.bits}[{self.values.below(4)}]"
        value = self.values.integer(kind, 1)
        order = self.rng.choice(["__ATOMIC_RELAXED", "__ATOMIC_SEQ_CST"])
        operation = self.rng.choice(
            ["add", "sub", "and", "or", "xor", "nand", "min", "max"]
        )
        real = f"&Global.Floats[{self.values.below(4)}], (float)(short){value}"
        forms = [
            f"mix(Hash, __atomic_fetch_{operation}({cell}, {value}, {order}));"
        ] * 3
        forms += [
            f"mix(Hash, __atomic_exchange_n({cell}, {value}, {order}));",
            f"mix(Hash, __atomic_load_n({cell}, {order}));",
            f"__atomic_store_n({cell}, {value}, {order});",
            f"mix(Hash, __sync_val_compare_and_swap({cell}, {self.values.below(2)}, {value}));",
            f"__atomic_fetch_{self.rng.choice(['add', 'sub', 'min', 'max'])}({real}, {order});",
        ]
        return self.rng.choice(forms)

    def _branch(self, depth: int) -> str:
        return f"if ({self.values.condition()}) {self._block(depth)} else {self._block(depth)}"

    def _loop(self, depth: int) -> str:
        n, target = self._fresh(), self.rng.choice(self.targets)
        form = self.rng.randrange(3)
        if form == 0:
            # The optimiser sums this in closed form, one bit wider than usual.
            kind = self.rng.choice([UNSIGNED, WORD])
            term = " * ".join([n] * self.rng.randint(1, 3))
            return (
                f"{{ {kind} Sum = 0, End = {self.values.below(500)};\n"
                f"for ({kind} {n} = 0; {n} < End; ++{n}) Sum += {term};\n{target} = Sum; }}"
            )
        if form == 1:
            leave = self.rng.choice(["break", "continue"])
            return (
                f"for (unsigned {n} = {self.values.below(6)}; {n}--;) {{\n"
                f"if ({self.values.condition(1)}) {leave};\n{self._block(depth)}\n}}"
            )
        # A loop with two entries.
        return (
            f"{{ unsigned {n} = {self.values.below(4)};\n"
            f"if ({self.values.condition(1)}) goto Middle{n};\n"
            f"Top{n}: {self._block(depth)}\nMiddle{n}: {self._block(depth)}\n"
            f"if ({n}--) goto Top{n}; }}"
        )

    def _switch(self, depth: int) -> str:
        mask = self.rng.choice([3, 7, 15, 31])
        shift = self.rng.choice([0, 0, 3, 40])
        labels = [f"case {n << shift}ull" for n in self.rng.sample(range(mask + 1), 3)]
        arms = (
            f"{label}: {self._block(depth)} {self.rng.choice(['break;', 'break;', ''])}"
            for label in [*labels, "default"]
        )
        selector = f"{self.values.integer(WORD, 1)} & {mask << shift}ull"
        return f"switch ({selector}) {{\n" + "\n".join(arms) + "\n}"


def program(seeds: range) -> str:
    """A HIP program that names each case on which device and host differ."""
    cases = "\n".join(Case(seed).source() for seed in seeds)
    checks = "".join(f"Failures += !agrees<case{n}::compute>({n});\n" for n in seeds)
    return (
        f'#include "harness.h"\n{cases}\n'
        f"int main() {{\nint Failures = 0;\n{checks}return Failures != 0;\n}}\n"
    )
