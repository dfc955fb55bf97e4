"""Random C++ expressions that have exactly one value on every processor."""

import random
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Integer:
    bits: int
    signed: bool

    def __str__(self) -> str:
        names = {8: "char", 16: "short", 32: "int", 64: "long long"}
        name = names.get(self.bits, f"_BitInt({self.bits})")
        return f"{'signed' if self.signed else 'unsigned'} {name}"

    @property
    def unsigned(self) -> "Integer":
        return Integer(self.bits, False)

    @property
    def wrapping(self) -> "Integer":
        """An unsigned type that holds this one and is not promoted to int."""
        return Integer(32, False) if self.bits in (8, 16) else self.unsigned


STANDARD = [Integer(n, signed) for n in (8, 16, 32, 64) for signed in (False, True)]
UNSIGNED = Integer(32, False)
WORD = Integer(64, False)
FLOATS = {"_Float16": 16, "float": 32, "double": 64}


class Expressions:
    """Builds expressions over the lvalues in `integers` and `floats`."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.integers: list[str] = []
        self.floats: list[str] = []
        widths = [rng.randint(2, 128), rng.choice([24, 33, 48, 65, 96, 128])]
        odd = [Integer(n, signed) for n in widths for signed in (False, True)]
        self.types = STANDARD + odd * rng.randint(0, 2)

    def any_type(self) -> Integer:
        return self.rng.choice(self.types)

    def below(self, limit: int, depth: int = 1) -> str:
        return f"({self.integer(UNSIGNED, depth)} % {limit}u)"

    def integer(self, kind: Integer, depth: int = 3) -> str:
        forms: list[Callable[[Integer, int], str]] = [self._leaf]
        if depth > 0:
            forms += [self._arithmetic] * 3 + [self._builtin] * 2
            forms += [self._shift, self._choice, self._conversion, self._vector]
        return f"(({kind})({self.rng.choice(forms)(kind, depth - 1)}))"

    def condition(self, depth: int = 2) -> str:
        form = self.rng.randrange(8 if depth > 0 else 6)
        order = self.rng.choice(["<", "<=", "==", "!=", ">=", ">"])
        kind, real = self.any_type(), self.rng.choice(list(FLOATS))
        if form < 4:
            return f"({self.integer(kind, depth)} {order} {self.integer(kind, 1)})"
        if form == 4:
            return f"({self._unchecked(real, depth)} {order} {self.real(real, 1)})"
        if form == 5:
            # Mask 3 is the two kinds of NaN, which arithmetic may interchange.
            classes = self.rng.randrange(256) << 2 | self.rng.choice([0, 3])
            return f"__builtin_isfpclass({self._unchecked(real, depth)}, {classes})"
        logic = self.rng.choice(["&&", "||", "^", "==", "<"])
        return f"({self.condition(depth - 1)} {logic} {self.condition(depth - 1)})"

    def real(self, kind: str, depth: int = 2) -> str:
        return f"number({self._unchecked(kind, depth)})"

    def _unchecked(self, kind: str, depth: int) -> str:
        """A floating-point value, which may be a NaN."""
        if depth <= 0:
            return f"(({kind}){self.rng.choice(self.floats)})"
        a, b, c = (self.real(kind, depth - 1) for _ in range(3))
        suffix = "" if kind == "double" else "f"
        rounding = self.rng.choice(["floor", "ceil", "trunc", "round", "rint", "fabs"])
        bound = self.rng.choice(["minimum", "maximum"])
        bits = self.integer(Integer(FLOATS[kind], False), depth - 1)
        forms = [
            f"{a} {self.rng.choice('+-*')} {b}",
            f"-{a}",
            f"__builtin_{rounding}{suffix}({a})",
            f"__builtin_copysign{suffix}({a}, {b})",
            f"__builtin_fma{suffix}({a}, {b}, {c})",
            f"__builtin_ldexp{suffix}({a}, (int){self.below(80, 0)} - 40)",
            f"(double){a} / {b}",
            f"__builtin_sqrt({a})",
            f"__builtin_fmod{suffix}({a}, {b})",
            f"decompose{self.rng.choice(['Binary', 'Whole'])}({a})",
            f"__builtin_elementwise_{bound}({a}, {b})",
            f"__builtin_bit_cast({kind}, {bits})",
            f"{self.condition(depth - 1)} ? {a} : {b}",
            self.integer(self.any_type(), depth - 1),
            self.real(self.rng.choice(list(FLOATS)), depth - 1),
        ]
        return f"(({kind})({self.rng.choice(forms)}))"

    def _leaf(self, kind: Integer, _depth: int) -> str:
        if self.rng.random() < 0.85:
            return self.rng.choice(self.integers)
        bit = 1 << self.rng.randrange(min(kind.bits, 64))
        return f"{self.rng.choice([bit, bit - 1, self.rng.getrandbits(64)])}ull"

    def _arithmetic(self, kind: Integer, depth: int) -> str:
        a, b = self.integer(kind, depth), self.integer(kind, depth)
        operator = self.rng.choice("++--**&|^/%")
        if operator in "/%":
            return f"{'divide' if operator == '/' else 'modulo'}({a}, {b})"
        return f"({kind.wrapping}){a} {operator} ({kind.wrapping}){b}"

    def _shift(self, kind: Integer, depth: int) -> str:
        amount = self.rng.choice([self.below(kind.bits), self.rng.randrange(kind.bits)])
        value = self.integer(kind, depth)
        return self.rng.choice(
            [f"{value} >> {amount}", f"({kind.wrapping}){value} << {amount}"]
        )

    def _choice(self, kind: Integer, depth: int) -> str:
        a, b = self.integer(kind, depth), self.integer(kind, depth)
        forms = [f"{self.condition(depth)} ? {a} : {b}", f"({a} > {b}) - ({a} < {b})"]
        return self.rng.choice([*forms, self.condition(depth)])

    def _conversion(self, kind: Integer, depth: int) -> str:
        real = self.rng.choice(list(FLOATS))
        high = 2.0 ** (kind.bits - kind.signed)
        low = -high if kind.signed else -1.0
        whole = self.rng.choice(STANDARD)
        forms = [
            self.integer(self.any_type(), depth),
            f"toInteger<{kind}>({self.real(real, depth)}, {low}, {high})",
            f"__builtin_bit_cast({Integer(FLOATS[real], True)}, {self.real(real, depth)})",
            f"readBytes<{whole}>(*Chosen, {self.integer(UNSIGNED, depth)})",
        ]
        return self.rng.choice(forms)

    def _builtin(self, kind: Integer, depth: int) -> str:
        a, b = self.integer(kind, depth), self.integer(kind, depth)
        bits = self.integer(kind.unsigned, depth)
        width = self.rng.choice([8, 16, 32, 64])
        whole = self.integer(Integer(width, False), depth)
        other = self.rng.choice([b, self.integer(self.any_type(), depth)])
        pairwise = self.rng.choice(["min", "max", "add_sat", "sub_sat"])
        forms = [
            f"{self.rng.choice(['add', 'sub', 'mul'])}Checked<{kind}>({a}, {other})",
            f"__builtin_elementwise_{pairwise}({a}, {b})",
            f"__builtin_elementwise_bitreverse({bits})",
            f"__builtin_elementwise_fsh{self.rng.choice('lr')}({a}, {b}, {self.integer(kind, 0)})",
            f"__builtin_popcountg({bits})",
            f"__builtin_c{self.rng.choice('lt')}zg({bits}, {kind.bits})",
            f"__builtin_bswap{max(width, 16)}({whole})",
            f"__builtin_rotateleft{width}({whole}, {self.below(256)})",
        ]
        return self.rng.choice(forms)

    def _vector(self, _kind: Integer, depth: int) -> str:
        lane = self.rng.choice(STANDARD).unsigned
        count = self.rng.choice([2, 3, 4, 5, 8])

        def vector() -> str:
            lanes = (self.integer(lane, min(depth, 1)) for _ in range(count))
            return f"(Vector<{lane}, {count}>{{{', '.join(lanes)}}})"

        a, b = vector(), vector()
        order = ", ".join(str(self.rng.randrange(2 * count)) for _ in range(count))
        value = self.rng.choice(
            [
                f"({a} {self.rng.choice(['+', '*', '^', '<', '=='])} {b})",
                f"__builtin_shufflevector({a}, {b}, {order})",
                f"__builtin_elementwise_{self.rng.choice(['max', 'add_sat'])}({a}, {b})",
            ]
        )
        reduction = self.rng.choice(["add", "xor", "or", "min", "max"])
        forms = [
            f"{value}[{self.below(count)}]",
            f"__builtin_reduce_{reduction}({value})",
        ]
        if count in (2, 4, 8) and lane.bits * count <= 64:
            forms += [
                f"__builtin_bit_cast({Integer(lane.bits * count, False)}, {value})"
            ]
        return self.rng.choice(forms)
