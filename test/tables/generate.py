"""Writes seeded kernels that read tables while they write, for harness.h.

Each has a host model: the same statements, with pointers that took no route.
"""

import random
from dataclasses import dataclass, field

MAX_POINTERS = 6
# A pointer may be one word into its slice of eight.
OFFSETS = (0, 0, 0, 1, 1, 2, 5)

# The routes by which a pointer reaches a kernel.
TRACEABLE = (
    *("bare", "bare", "const", "end", "span", "member", "array"),
    *("variable", "trailing words"),
)
TRAILING_POINTERS = ("Padded", "PaddedPair", "Flexible", "Derived")
TRAILING = (*TRAILING_POINTERS, "Spans")
HIDDEN = ("integer", "directory", "pointer variable", "managed variable", *TRAILING)


@dataclass
class Signature:
    """How the pointers P0, P1 and so on reach a kernel."""

    parameters: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    initialisers: list[str] = field(default_factory=list)
    prologue: list[str] = field(default_factory=list)
    model_prologue: list[str] = field(default_factory=list)

    def add(self, index: int, route: str) -> None:
        given, name = f"L.Pointers[{index}]", f"A{index}"
        member = f"S.{name}"
        following = f"L.Pointers[{(index + 1) % MAX_POINTERS}]"
        # Not a constant, which the compiler would not check against a bound.
        item = f"{name}->Items[({index} + Turns) % MaxPointers]"
        declaration, argument, pointer = {
            "bare": (f"unsigned *{name}", given, name),
            "const": (f"const unsigned *{name}", given, f"(unsigned *){name}"),
            "end": (f"unsigned *{name}", f"L.Ends[{index}]", f"{name} - Words"),
            "span": (f"Span {name}", f"Span{{{given}, 1}}", f"{name}.Data"),
            "member": (f"unsigned *{name}", given, member),
            "array": (
                f"unsigned *{name}[2]",
                f"{{{given}, {following}}}",
                f"{member}[Turns & 1]",
            ),
            "integer": (f"Word {name}", f"Word({given})", f"(unsigned *){name}"),
            "directory": (f"unsigned **{name}", "L.Directory", f"{name}[{index}]"),
            "variable": ("", "", "VariableBuffer"),
            "pointer variable": ("", "", f"PointerVariable[{index}]"),
            "managed variable": ("", "", "ManagedBuffer"),
            "trailing words": (
                f"TrailingWords *{name}",
                f"(TrailingWords *){given}",
                f"{name}->Data",
            ),
            "Spans": (
                f"Spans *{name}",
                "around<Spans>(L.SpanDirectory)",
                f"{item}.Data",
            ),
            **{
                kind: (f"{kind} *{name}", f"around<{kind}>(L.Directory)", item)
                for kind in TRAILING_POINTERS
            },
        }[route]
        modelled = {
            "end": f"L.Ends[{index}] - Words",
            "array": f"Turns & 1 ? {following} : {given}",
            "variable": "L.Variable",
            "managed variable": "L.ManagedVariable",
            **dict.fromkeys(TRAILING, f"L.Pointers[({index} + Turns) % MaxPointers]"),
        }.get(route, given)
        if route in ("member", "array"):
            self.members.append(f"{declaration};")
            self.initialisers.append(argument)
        elif declaration:
            self.parameters.append(declaration)
            self.arguments.append(argument)
        self.prologue.append(f"unsigned *P{index} = {pointer};")
        self.model_prologue.append(f"unsigned *P{index} = {modelled};")


class Body:
    """Random statements that fold what they read into Sum."""

    def __init__(self, source: random.Random, count: int, written: int) -> None:
        self.random = source
        self.count = count
        self.written = source.sample(range(count), written)

    def at(self) -> str:
        return f"At + {self.random.choice(OFFSETS)}"

    def pointer(self, choices: list[int]) -> str:
        first, second = (f"P{self.random.choice(choices)}" for _ in range(2))
        rare = [f"(Sum & 4 ? {first} : {second})", f"passBack({first})"]
        return self.random.choice([first] * 8 + rare)

    def source(self) -> str:
        return self.pointer(list(range(self.count)))

    def target(self) -> str:
        return self.pointer(self.written)

    def read(self) -> str:
        source, at = self.source(), self.at()
        value = self.random.choice(
            [f"{source}[{at}]"] * 4 + [f"readAt({source}, {at})"]
        )
        return f"Sum = Sum * 31 + {value};"

    def write(self) -> str:
        target, at = self.target(), self.at()
        return self.random.choice(
            [f"{target}[{at}] = Sum + 1;"] * 4
            + [
                f"{target}[{at}] += Sum | 1;",
                f"writeAt({target}, {at}, ~Sum);",
                f"flip(&{target}[{at}], Sum | 1);",
                f"__builtin_memmove({target} + At, {self.source()} + At + 1, 12);",
                f"Sum += Cursor{{{self.source()}, {target}}}.step({at}, Sum);",
                (
                    f"{{ unsigned *Both[] = {{{target}, {self.target()}}};"
                    f" Both[Sum & 1][{at}] = Sum; }}"
                ),
            ]
        )

    def statements(self, depth: int, uniform: bool) -> str:
        count = self.random.randint(2, 4 if depth == 0 else 2)
        return "\n".join(self.statement(depth, uniform) for _ in range(count))

    def statement(self, depth: int, uniform: bool) -> str:
        kind = self.random.choice(["reread"] * 4 + ["write", "loop", "if", "barrier"])
        if kind == "loop" and depth < 2:
            inner = self.statements(depth + 1, uniform)
            return f"for (int N = 0; N < Turns; ++N) {{\n{inner}\n}}"
        if kind == "if" and depth < 2:
            return f"if (Sum & 16) {{\n{self.statements(depth + 1, False)}\n}}"
        if kind == "barrier" and uniform:
            return "BARRIER; At = sliceStart(Thread, ++Turn);"
        if kind == "write":
            return self.write()
        read = self.read()
        return f"{read} {self.write()} {read}"


def kernel(seed: int) -> str:
    source = random.Random(seed)
    count = source.randint(2, MAX_POINTERS)
    body = Body(source, count, source.randint(1, (count + 1) // 2))
    routes = [source.choice(TRACEABLE) for _ in range(count)]
    if source.random() < 0.3:
        routes[source.choice(body.written)] = source.choice(HIDDEN)
    if source.random() < 0.3:
        routes[source.randrange(count)] = source.choice(TRAILING)
    signature = Signature()
    for index, route in enumerate(routes):
        signature.add(index, route)

    parameters = [
        *signature.parameters,
        f"Struct{seed} S",
        "unsigned *Sums",
        "int Turns",
    ]
    initialiser = f"Struct{seed}{{{', '.join(signature.initialisers)}}}"
    arguments = [*signature.arguments, initialiser, "L.Sums", "L.Turns"]
    statements = [
        "int Turn = 0, At = sliceStart(Thread, 0);",
        "unsigned Sum = Thread;",
        body.statements(0, uniform=True),
        "Sums[Thread] = Sum;",
    ]
    code = "\n".join(
        [
            "int Thread = blockIdx.x * Block + threadIdx.x;",
            *signature.prologue,
            *statements,
        ]
    ).replace("BARRIER", "__syncthreads()")
    model = "\n".join(
        [
            "[[clang::optnone]]",
            f"ModelThread model{seed}(const Launch &L, int Thread) {{",
            "unsigned *Sums = L.Sums; int Turns = L.Turns;",
            *signature.model_prologue,
            *statements,
            "co_return;\n}",
        ]
    ).replace("BARRIER", "co_await std::suspend_always()")
    head = f"struct Struct{seed} {{ {' '.join(signature.members)} int Tag; }};\n"
    if source.random() < 0.25:
        captured = "".join(f"{p} = {a};\n" for p, a in zip(parameters, arguments))
        launch = f"{captured}runBody<<<Blocks, Block>>>([=] __device__ {{\n{code}\n}});"
    else:
        head += (
            f"__global__ void kernel{seed}({', '.join(parameters)}) {{\n{code}\n}}\n"
        )
        launch = f"kernel{seed}<<<Blocks, Block>>>({', '.join(arguments)});"
    return f"{head}void start{seed}(const Launch &L) {{\n{launch}\n}}\n{model}\n"


def program(seeds: range) -> str:
    return "\n".join(
        [
            '#include "harness.h"',
            *(kernel(seed) for seed in seeds),
            "int main(int Count, char **Arguments) {",
            "Harness Runner(Count, Arguments);",
            *(f"Runner.run({seed}, start{seed}, model{seed});" for seed in seeds),
            "return failures;\n}\n",
        ]
    )
