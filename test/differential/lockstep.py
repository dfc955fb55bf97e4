"""HIP source, each piece with what it means to a wave that runs in lockstep.

A piece is run for all the active lanes at once, and ends before the next begins.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

WORD = 2**32
Lanes = list[int]
Values = dict[int, int]


@dataclass
class Wave:
    """Variables are by lane, and arrays belong to the wave."""

    variables: dict[str, Values]
    arrays: dict[str, list[int]]
    # The lanes that wait at the end of a turn, a loop or a function.
    waiting: dict[str, Lanes] = field(default_factory=dict)


@dataclass
class Expression:
    code: str
    run: Callable[[Wave, Lanes], Values]


@dataclass
class Statement:
    """Returns the lanes that go on to the next one."""

    code: str
    run: Callable[[Wave, Lanes], Lanes]


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.mod,
    "/": operator.floordiv,
    "^": operator.xor,
    "&": operator.and_,
    "<": operator.lt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def number(value: int) -> Expression:
    return Expression(f"{value}u", lambda _, lanes: dict.fromkeys(lanes, value))


def variable(name: str) -> Expression:
    return Expression(
        name, lambda wave, lanes: {n: wave.variables[name][n] for n in lanes}
    )


def binary(left: Expression, sign: str, right: Expression | int) -> Expression:
    other = number(right) if isinstance(right, int) else right

    def run(wave: Wave, lanes: Lanes) -> Values:
        a, b = left.run(wave, lanes), other.run(wave, lanes)
        return {n: OPERATORS[sign](a[n], b[n]) % WORD for n in lanes}

    return Expression(f"({left.code} {sign} {other.code})", run)


def part(test: Expression, wave: Wave, lanes: Lanes) -> tuple[Lanes, Lanes]:
    holds = test.run(wave, lanes)
    return [n for n in lanes if holds[n]], [n for n in lanes if not holds[n]]


def logical(left: Expression, sign: str, right: Expression) -> Expression:
    def run(wave: Wave, lanes: Lanes) -> Values:
        asked = part(left, wave, lanes)[sign == "||"]
        return dict.fromkeys(lanes, int(sign == "||")) | right.run(wave, asked)

    return Expression(f"({left.code} {sign} {right.code})", run)


def load(array: str, index: Expression) -> Expression:
    def run(wave: Wave, lanes: Lanes) -> Values:
        return {n: wave.arrays[array][at] for n, at in index.run(wave, lanes).items()}

    return Expression(f"{array}[{index.code}]", run)


def vote(kind: str, test: Expression) -> Expression:
    def run(wave: Wave, lanes: Lanes) -> Values:
        yes, no = part(test, wave, lanes)
        results = {"ballot": sum(1 << n for n in yes), "any": bool(yes), "all": not no}
        return dict.fromkeys(lanes, int(results[kind]))

    return Expression(f"unsigned(__{kind}({test.code}))", run)


def fetch(value: Expression, source: Expression) -> Expression:
    def run(wave: Wave, lanes: Lanes) -> Values:
        offered = value.run(wave, lanes)
        return {n: offered.get(at % 32, 0) for n, at in source.run(wave, lanes).items()}

    return Expression(f"fetch({value.code}, {source.code})", run)


def ticket() -> Expression:
    """Draws from the thread's own counter in global memory."""

    def run(wave: Wave, lanes: Lanes) -> Values:
        drawn = variable("Counter").run(wave, lanes)
        wave.variables["Counter"].update({n: drawn[n] + 1 for n in lanes})
        return drawn

    return Expression("atomicAdd(Counter, 1u)", run)


def assign(name: str, value: Expression) -> Statement:
    def run(wave: Wave, lanes: Lanes) -> Lanes:
        wave.variables.setdefault(name, {}).update(value.run(wave, lanes))
        return lanes

    return Statement(f"{name} = {value.code};\n", run)


def store(array: str, index: Expression, value: Expression) -> Statement:
    def run(wave: Wave, lanes: Lanes) -> Lanes:
        values, places = value.run(wave, lanes), index.run(wave, lanes)
        assert len(set(places.values())) == len(lanes), "no lane is sure to win"
        for n in lanes:
            wave.arrays[array][places[n]] = values[n]
        return lanes

    return Statement(f"{array}[{index.code}] = {value.code};\n", run)


def copy_pair(array: str, target: Expression, source: Expression) -> Statement:
    def run(wave: Wave, lanes: Lanes) -> Lanes:
        cells, before = wave.arrays[array], list(wave.arrays[array])
        sources = source.run(wave, lanes)
        for n, to in target.run(wave, lanes).items():
            cells[2 * to : 2 * to + 2] = before[2 * sources[n] : 2 * sources[n] + 2]
        return lanes

    pairs = f"((Pair *){array})"
    return Statement(f"{pairs}[{target.code}] = {pairs}[{source.code}];\n", run)


def sequence(steps: list[Statement]) -> Statement:
    def run(wave: Wave, lanes: Lanes) -> Lanes:
        for step in steps:
            lanes = step.run(wave, lanes)
        return lanes

    return Statement("".join(step.code for step in steps), run)


def branch(test: Expression, then: Statement, otherwise: Statement) -> Statement:
    def run(wave: Wave, lanes: Lanes) -> Lanes:
        yes, no = part(test, wave, lanes)
        return then.run(wave, yes) + otherwise.run(wave, no)

    rest = f" else {{\n{otherwise.code}}}" if otherwise.code else ""
    return Statement(f"if ({test.code}) {{\n{then.code}}}{rest}\n", run)


def switch(value: Expression, first: Statement, second: Statement) -> Statement:
    """Case 0 falls through to case 1."""

    def run(wave: Wave, lanes: Lanes) -> Lanes:
        values = value.run(wave, lanes)
        cases = [[n for n in lanes if min(values[n], 2) == each] for each in range(3)]
        return second.run(wave, first.run(wave, cases[0]) + cases[1]) + cases[2]

    cases = f"case 0: {{\n{first.code}}}\ncase 1: {{\n{second.code}}}\n"
    return Statement(f"switch ({value.code}) {{\n{cases}}}\n", run)


def jump(kind: str, test: Expression) -> Statement:
    """Kind is break, continue or return."""

    def run(wave: Wave, lanes: Lanes) -> Lanes:
        yes, no = part(test, wave, lanes)
        wave.waiting[kind] += yes
        return no

    result = " V0" if kind == "return" else ""
    return Statement(f"if ({test.code}) {kind}{result};\n", run)


def loop(kind: str, counter: str, test: Expression, body: Statement) -> Statement:
    """Kind is for, while or do. The counter is 1 in the first turn."""
    step = assign(counter, binary(variable(counter), "+", 1))

    def run(wave: Wave, lanes: Lanes) -> Lanes:
        outer = {each: wave.waiting.get(each, []) for each in ("break", "continue")}
        wave.waiting["break"] = []
        assign(counter, number(0)).run(wave, lanes)
        tests = kind != "do"
        while lanes:
            if tests:
                lanes = jump("break", binary(test, "==", 0)).run(wave, lanes)
            wave.waiting["continue"], tests = [], True
            lanes = body.run(wave, step.run(wave, lanes)) + wave.waiting["continue"]
        lanes = wave.waiting["break"]
        wave.waiting.update(outer)
        return lanes

    turn = f"{{\n++{counter};\n{body.code}}}"
    forms = {
        "for": f"for (; {test.code}; (void)0) {turn}",
        "while": f"while ({test.code}) {turn}",
        "do": f"do {turn} while ({test.code});",
    }
    return Statement(f"{{ unsigned {counter} = 0;\n{forms[kind]} }}\n", run)


def call(code: str, body: Statement) -> Statement:
    """The callee has copies of V0 and V1, and returns its V0."""

    def run(wave: Wave, lanes: Lanes) -> Lanes:
        kept, outer = dict(wave.variables["V1"]), wave.waiting.get("return", [])
        wave.waiting["return"] = []
        body.run(wave, lanes)
        wave.variables["V1"], wave.waiting["return"] = kept, outer
        return lanes

    return Statement(f"V0 = {code};\n", run)
