"""Writes seeded kernels that gain from knowing their launches, for launches.h.

The host runs each kernel's statements too, with nothing known.
"""

import random

# A member of Numbers, its type, and the values that it may be expected to have.
NUMBERS = {
    "Flag": ("bool", ("true", "false")),
    "Byte": ("unsigned char", ("0", "3", "200")),
    "Short": ("short", ("-7", "12", "256")),
    "Int": ("int", ("-1", "0", "5", "1000")),
    "Unsigned": ("unsigned", ("1", "32", "0x80000000")),
    "Long": ("long long", ("-3", "6", "0x100000004")),
    "Float": ("float", ("1.5f", "-2.25f", "96.f")),
    "Double": ("double", ("0.75", "-1e9", "3.0")),
}
BLOCKS = ((32, 1, 1), (8, 4, 1), (4, 2, 3), (5, 3, 1), (1, 16, 2))
GRIDS = ((1, 1, 1), (3, 1, 1), (2, 2, 1), (1, 2, 2))


def mixed(value: str) -> str:
    """Every bit of value changes Sum, and the division makes it worth folding."""
    return f"Sum = Sum * 31 + unsigned({value}) + Sum / (unsigned({value}) | 1);"


def use_of(name: str, source: random.Random) -> str:
    if name == "Flag":
        return "if (Flag) Sum = Sum * 7 + In[At + 5]; else Out[At + 6] = Sum;"
    if name == "Float":
        return mixed("__builtin_bit_cast(unsigned, Float + Float)")
    wide = "__builtin_bit_cast(Word, Double + Double)" if name == "Double" else name
    if name in ("Long", "Double"):
        return mixed(f"({wide}) >> 32") + mixed(wide)
    return mixed(name) + source.choice(
        [
            f"for (unsigned N = 0; N < unsigned({name}) % 7; ++N) Sum = Sum * 3 + In[At + N];",
            f"if ({name} != 0) Sum += Sum % unsigned({name});",
            f"Sum ^= Sum >> ({name} & 31);",
            f"switch ({name} & 3) {{ case 0: Out[At + 7] = Sum; break; case 1: ++Sum; }}",
        ]
    )


def statements(names: list[str], source: random.Random) -> str:
    parts = [use_of(name, source) for name in names]
    parts += [
        mixed(f"Here.{shape}.{axis}") for shape in ("Grid", "Block") for axis in "xyz"
    ]
    parts += [
        "if (Optional) Sum += Optional[At + 1]; else Sum = ~Sum;",
        "for (unsigned N = Here.InBlock.x; N < 32; N += Here.Block.x) Sum = Sum * 5 + N;",
        "Sum += In[At] + 3 * In[At + 1] + 5 * In[At + 2] + 7 * In[At + 3];",
        "for (int N = 0; N < 4; ++N) Out[At + N] = Sum + N; Sum += In[At + 2];",
    ]
    source.shuffle(parts)
    head = "size_t At = size_t(Here.thread()) * Slice; unsigned Sum = At;"
    return "\n".join([head, *parts, "Out[At + 4] = Sum;"])


def shown(name: str, value: str, source: random.Random) -> tuple[str, str]:
    """A way for a site to show a value: some declarations, and an expression."""
    kind = NUMBERS[name][0]
    return source.choice(
        [
            ("", value),
            (f"const {kind} The{name} = {value};", f"The{name}"),
            (f"{kind} The{name} = {value};", f"The{name}"),
            (f"{kind} The{name}; The{name} = {value};", f"The{name}"),
        ]
    )


def shown_shape(name: str, size: tuple[int, int, int], source: random.Random) -> str:
    x, y, z = size
    return source.choice(
        [
            f"dim3 {name}({x}, {y}, {z});",
            f"dim3 {name}; {name}.x = {x}; {name}.y = {y}; {name}.z = {z};",
            f"int Twice{name} = {2 * x}; dim3 {name} = dim3(Twice{name} / 2, {y}, {z});",
        ]
    )


def site_shows_values(seed: int) -> bool:
    """Otherwise only a profile can find them."""
    return seed % 3 != 2


def kernel(seed: int) -> tuple[str, str]:
    """Returns the definitions, and the statement that runs the kernel."""
    source = random.Random(seed)
    names = source.sample(list(NUMBERS), len(NUMBERS))
    values = {name: source.choice(NUMBERS[name][1]) for name in NUMBERS}
    grid, block = source.choice(GRIDS), source.choice(BLOCKS)
    has_optional = source.random() < 0.5
    types = {name: NUMBERS[name][0] for name in names}
    types |= {
        "In": "const unsigned *",
        "Optional": "const unsigned *",
        "Out": "unsigned *",
    }

    # Each argument is a parameter, a member, or a member of a member.
    bare: list[str] = []
    outer: list[str] = []
    inner: list[str] = []
    for name in source.sample(list(types), len(types)):
        source.choice([bare, bare, outer, inner]).append(name)

    def declared(group: list[str], end: str) -> str:
        return "".join(f"{types[name]} {name}{end}" for name in group)

    def arguments(given: dict[str, str]) -> str:
        def listed(group: list[str]) -> str:
            return "".join(f"({types[name]})({given[name]}), " for name in group)

        return f"{listed(bare)}Outer{seed}{{{listed(outer)}{{{listed(inner)}}}}}"

    body = statements(names, source)
    passed = {n: f"L.Given.{n}" if n in NUMBERS else f"L.{n}" for n in types}
    unpacked = [f"auto {name} = S.{name};" for name in outer]
    unpacked += [f"auto {name} = S.Inner.{name};" for name in inner]
    site = f"unseen(kernel{seed})<<<L.Grid, L.Block>>>({arguments(passed)});"
    anyhow = site
    if site_shows_values(seed):
        ways = {name: shown(name, values[name], source) for name in names}
        given = passed | {name: way[1] for name, way in ways.items()}
        if not has_optional:
            given["Optional"] = "nullptr"
        site = "\n".join(
            [
                *(way[0] for way in ways.values()),
                shown_shape("Grid", grid, source),
                shown_shape("Block", block, source),
                f"kernel{seed}<<<Grid, Block>>>({arguments(given)});",
            ]
        )
    lines = [
        f"struct Inner{seed} {{ {declared(inner, '; ')}char Tag; }};",
        f"struct Outer{seed} {{ {declared(outer, '; ')}Inner{seed} Inner; }};",
        f"__global__ void kernel{seed}({declared(bare, ', ')}Outer{seed} S) {{",
        "const Place Here = HERE;",
        *unpacked,
        f"{body}\n}}",
        f"void site{seed}(const Launch &L) {{\n{site}\n}}",
        f"void anyhow{seed}(const Launch &L) {{\n{anyhow}\n}}",
        f"[[clang::optnone]] void model{seed}(const Launch &L, Place Here) {{",
        *(f"auto {name} = {value};" for name, value in passed.items()),
        f"{body}\n}}",
    ]
    expected = f"{{dim3{grid}, dim3{block}, {{{', '.join(values.values())}}}}}"
    functions = f"site{seed}, anyhow{seed}, model{seed}"
    run = f"Runner.run({seed}, {expected}, {int(has_optional)}, {functions});"
    return "\n".join(lines), run


def program(seeds: range) -> str:
    definitions, runs = zip(*map(kernel, seeds))
    return "\n".join(
        [
            '#include "launches.h"',
            *definitions,
            "int main(int Count, char **) {",
            "NearMisses Runner(Count);",
            *runs,
            "}\n",
        ]
    )
