"""Generates a kernel with one planted bug, and its correct twin.

A kernel is a row of steps, each with its own memory. One step is told which of
its bugs to have. The twins draw the same random numbers, so they differ only there.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

# Ends each line that the report must name.
MARK = " // planted"
TYPES = {"char": 1, "short": 2, "int": 4, "float": 4, "long": 8, "double": 8}

PRELUDE = """\
#include <hip/hip_runtime.h>
#include <cstdio>
#include <vector>

template <class T> T *device(size_t Count, size_t Filled) {
  T *Result = nullptr;
  if (hipMalloc(&Result, Count * sizeof(T)) || hipMemset(Result, 0, Filled * sizeof(T)))
    abort();
  return Result;
}
template <class T> T *freed(size_t Count) {
  T *Result = device<T>(Count, Count);
  (void)hipFree(Result);
  return Result;
}
template <class T> T *host(size_t Count) { return new T[Count](); }
template <class T> T *pinned(size_t Count) {
  T *Result = nullptr;
  if (hipHostMalloc(&Result, Count * sizeof(T)))
    abort();
  return Result;
}
template <class T> T *managed(size_t Count) {
  T *Result = nullptr;
  if (hipMallocManaged(&Result, Count * sizeof(T)) || hipMemset(Result, 0, Count * sizeof(T)))
    abort();
  return Result;
}
// A block that the pool has lent before.
template <class T> T *pooled(size_t Count, size_t Filled) {
  void *Result = nullptr;
  if (hipMallocAsync(&Result, Count * sizeof(T), 0) ||
      hipMemsetAsync(Result, 1, Count * sizeof(T)) || hipFreeAsync(Result, 0) ||
      hipMallocAsync(&Result, Count * sizeof(T), 0) ||
      hipMemsetAsync(Result, 0, Filled * sizeof(T)))
    abort();
  return static_cast<T *>(Result);
}
template <class T> struct View { int Count; T *Cells; };
template <class T> T **inMemory(T *Pointer) {
  T **Result = device<T *>(1, 0);
  if (hipMemcpy(Result, &Pointer, sizeof Pointer, hipMemcpyHostToDevice))
    abort();
  return Result;
}
"""


@dataclass
class Kernel:
    name: str
    rng: random.Random
    threads: int
    blocks: int
    # The bug that the current step is to have, or "".
    bug: str = ""
    globals: list[str] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    dynamic_bytes: int = 0
    names: int = 0

    @property
    def total(self) -> int:
        return self.threads * self.blocks

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def type(self) -> str:
        return self.rng.choice(list(TYPES))

    def parameter(self, kind: str, argument: str) -> str:
        name = self.fresh("P")
        self.parameters.append(f"{kind} {name}")
        self.arguments.append(argument)
        return name

    def pointer(self, kind: str, argument: str) -> str:
        """A parameter, a member of one, or a pointer that the kernel loads."""
        form = self.rng.randrange(4)
        if form == 0:
            return self.parameter(f"View<{kind}>", f"{{0, {argument}}}") + ".Cells"
        if form == 1:
            return self.parameter(f"{kind} **", f"inMemory({argument})") + "[0]"
        return self.parameter(f"{kind} *", argument)

    def mark(self, *bugs: str) -> str:
        return MARK if self.bug in bugs else ""

    def permutation(self, index: str, count: int) -> str:
        shift = self.rng.randrange(count)
        return self.rng.choice(
            [index, f"{count - 1} - {index}", f"({index} + {shift}) % {count}"]
        )

    def stray(self, index: str, count: int) -> str:
        """An index that takes every value below count, and with "bounds" leaves them."""
        far = self.rng.randrange(count, 100 * count)
        wrong = self.rng.choice(
            [f"{index} + 1", f"{index} - 1", f"{index} + (T == 5) * {far}"]
        )
        return wrong if self.bug == "bounds" else index

    def access(self, kind: str, array: str, index: str, action: str, mark: str) -> None:
        """Directly, through a pointer that is stepped or chosen, or in a callee."""
        form = self.rng.randrange(4)

        def text(place: str) -> str:
            return action.replace("@", place).replace("$", f"({kind})") + mark

        if form == 0:
            self.body.append(text(f"{array}[{index}]"))
        elif form == 1:
            self.body += [
                f"{{ auto *At = {array};",
                f"At += {index};",
                text("*At"),
                "}",
            ]
        elif form == 2:
            self.body += [
                f"{{ auto *At = T % 2 ? {array} + 1 : {array};",
                text(f"At[{index} - T % 2]"),
                "}",
            ]
        else:
            callee = self.fresh(f"{self.name}_callee")
            keyword = self.rng.choice(["", "__noinline__", "__forceinline__"])
            self.globals += [
                f"template <class U> __device__ {keyword} void {callee}",
                "(U *Cells, int Index, int T, float &Sum) {",
                text("Cells[Index]"),
                "}",
            ]
            self.body.append(f"{callee}({array}, {index}, T, Sum);")


READ, WRITE = "Sum += @;", "@ = $(T + 1);"


def in_global(k: Kernel, action: str, kind: str) -> None:
    count = k.total
    device = k.rng.choice(["device", "device", "pooled"]) + f"<{kind}>"
    reachable = k.rng.choice(["pinned", "managed"]) + f"<{kind}>({count})"
    usual = k.rng.choice([f"{device}({count}, {count})"] * 2 + [reachable])
    memory = {
        "freed": f"freed<{kind}>({count})",
        "host": f"host<{kind}>({count})",
        "unwritten": f"{device}({count}, {count - k.rng.randint(1, 9)})",
    }
    array = k.pointer(kind, memory.get(k.bug, usual))
    index = k.stray(k.permutation("G", count), count)
    k.access(kind, array, index, action, MARK if k.bug else "")


def read_global(k: Kernel) -> None:
    in_global(k, READ, k.type())


def write_global(k: Kernel) -> None:
    in_global(k, WRITE, k.type())


def update_global(k: Kernel) -> None:
    in_global(k, "atomicAdd(&@, $1);", k.rng.choice(["int", "float", "double"]))


def read_vector(k: Kernel) -> None:
    scalar, lanes = k.rng.choice(
        [("float", 4), ("float", 2), ("int", 4), ("double", 2)]
    )
    count = (k.total + 1) * lanes
    array = k.parameter(f"{scalar} *", f"device<{scalar}>({count}, {count})")
    shift = k.rng.randrange(1, lanes)
    start = f"{array} + {shift if k.bug else lanes}"
    k.body += [
        f"{{ auto Lanes = reinterpret_cast<{scalar}{lanes} *>({start})[G];"
        + k.mark("misaligned"),
        "Sum += Lanes.x * Lanes.y; }",
    ]


def write_vector(k: Kernel) -> None:
    scalar, lanes = k.rng.choice([("float", 4), ("short", 4), ("int", 2)])
    missing = k.rng.randint(1, lanes)
    count = k.total * lanes - (missing if k.bug else 0)
    array = k.pointer(scalar, f"device<{scalar}>({count}, 0)")
    vector = f"{scalar}{lanes}"
    value = f"make_{vector}({', '.join('T' * lanes)})"
    k.body.append(f"(({vector} *){array})[G] = {value};" + k.mark("bounds"))


def move_bytes(k: Kernel) -> None:
    width = k.rng.randint(3, 40)
    count = k.total * width
    target = k.pointer("char", f"device<char>({count - bool(k.bug)}, 0)")
    source = k.pointer("char", f"device<char>({width}, {width})")
    call = k.rng.choice([f"memcpy(@, {source}, {width});", f"memset(@, T, {width});"])
    k.body.append(call.replace("@", f"{target} + G * {width}") + k.mark("bounds"))


def read_member(k: Kernel) -> None:
    kind, count, record = k.type(), k.rng.randint(2, 32), k.fresh(f"{k.name}_record")
    k.globals.append(
        f"struct {record} {{ long Before; {kind} Cells[{count}]; long After; }};"
    )
    whole = k.pointer(record, f"device<{record}>(1, 1)")
    index = k.stray(f"T % {count}", count)
    k.body.append(f"Sum += {whole}->Cells[{index}];" + k.mark("bounds"))


def read_constant(k: Kernel) -> None:
    kind, count = k.type(), k.rng.randint(2, 32)
    table = k.fresh(f"{k.name}_table")
    k.globals.append(
        f"{k.rng.choice(['__constant__', '__device__'])} {kind} {table}[{count}];"
    )
    k.access(kind, table, k.stray(f"T % {count}", count), READ, k.mark("bounds"))


def use_private(k: Kernel) -> None:
    kind, count, own = k.type(), k.rng.randint(2, 16), k.fresh("Own")
    k.body += [f"{kind} {own}[{count}];", f"for (auto &Each : {own}) Each = T;"]
    constant = k.rng.random() < 0.3
    index = k.stray(f"T % {count}", count)
    if constant:
        index = str(count if k.bug else count - 1)
    k.access(kind, own, index, k.rng.choice([READ, WRITE]), k.mark("bounds"))
    k.body.append(f"Sum += {own}[T % {count}];")


def declare_shared(k: Kernel, kind: str) -> str:
    tile = k.fresh(f"{k.name}_tile")
    if k.rng.random() < 0.3 and not k.dynamic_bytes:
        k.dynamic_bytes = k.threads * TYPES[kind]
        k.body.append(f"extern __shared__ {kind} {tile}[];")
    else:
        k.body.append(f"__shared__ {kind} {tile}[{k.threads}];")
    return tile


def exchange(k: Kernel) -> None:
    kind, idle = k.type(), k.rng.randrange(k.threads)
    tile = declare_shared(k, kind)
    other = k.rng.choice([f"{k.threads - 1} - T", f"(T + 32) % {k.threads}"])
    racing = k.mark("first barrier", "second barrier")
    k.body.append(f"for (int Turn = 0; Turn < {k.rng.randint(2, 3)}; ++Turn) {{")
    k.body.append(f"if (T != {idle if k.bug == 'unwritten' else -1}) {{")
    k.access(kind, tile, "T", WRITE, racing)
    k.body += ["}", "" if k.bug == "first barrier" else "__syncthreads();"]
    index = k.stray(other, k.threads)
    k.access(kind, tile, index, READ, racing or k.mark("bounds", "unwritten"))
    k.body += ["" if k.bug == "second barrier" else "__syncthreads();", "}"]


def reduce(k: Kernel) -> None:
    tile = declare_shared(k, "int")
    k.body += [
        f"{tile}[T] = T + 1;",
        "__syncthreads();",
        "for (int Half = 64; Half; Half /= 2) {",
        f"if (T < Half && T + Half < {k.threads}) {{",
        f"{tile}[T] += {tile}[T + Half];",
        "__syncthreads();" + MARK if k.bug else "}",
        "}" if k.bug else "__syncthreads();",
        "}",
        f"Sum += {tile}[0];",
    ]


def count_in_shared(k: Kernel) -> None:
    bins, cells = k.rng.choice([1, 4, 16]), k.fresh("Bins")
    update = f"atomicAdd(&{cells}[T % {bins}], 1);"
    k.body += [
        f"__shared__ int {cells}[{bins}];",
        f"if (T < {bins}) {cells}[T] = 0;",
        "__syncthreads();",
        f"{cells}[T % {bins}] += 1;{MARK}" if k.bug else update,
        "__syncthreads();",
        f"Sum += {cells}[T % {bins}];",
    ]


def meet_in_branch(k: Kernel) -> None:
    bound = k.rng.randrange(1, k.threads)
    uniform = k.rng.choice(["blockIdx.x == 0", f"T < {k.threads}"])
    partial = k.rng.choice([f"T < {bound}", f"T >= {bound}", "T % 2"])
    k.body += [
        f"if ({partial if k.bug else uniform}) {{",
        "Sum += 1;",
        "__syncthreads();" + k.mark("barrier"),
        "}",
    ]


def shuffle(k: Kernel) -> None:
    k.body.append(f"Sum += __shfl_xor(Sum, {k.rng.choice([1, 2, 16])});")


def copy_restricted(k: Kernel) -> None:
    kind, both = k.type(), k.fresh("Both")
    k.setup.append(f"auto *{both} = device<{kind}>({2 * k.total}, {2 * k.total});")
    distance = k.rng.choice([0, 1, k.total - 1])
    source = k.parameter(f"const {kind} *__restrict__", both)
    target = k.parameter(
        f"{kind} *{k.rng.choice(['', '__restrict__'])}",
        f"{both} + {distance if k.bug else k.total}",
    )
    k.body.append(f"{target}[G] = {source}[G] + 1;" + k.mark("restrict"))


Step = Callable[[Kernel], None]
# Each bug that a step can have, and how its report begins.
IN_GLOBAL = {
    "bounds": "out of bounds",
    "freed": "use after free",
    "host": "host memory",
}
BUGS: dict[Step, dict[str, str]] = {
    read_global: IN_GLOBAL | {"unwritten": "uninitialised read"},
    write_global: IN_GLOBAL,
    update_global: IN_GLOBAL | {"unwritten": "uninitialised read"},
    read_vector: {"misaligned": "misaligned access"},
    write_vector: {"bounds": "out of bounds"},
    move_bytes: {"bounds": "out of bounds"},
    read_member: {"bounds": "out of bounds"},
    read_constant: {"bounds": "out of bounds"},
    use_private: {"bounds": "out of bounds"},
    exchange: {
        "bounds": "out of bounds",
        "unwritten": "uninitialised read",
        "first barrier": "race between waves",
        "second barrier": "race between waves",
    },
    reduce: {"barrier": "divergent barrier"},
    count_in_shared: {"race": "race between waves"},
    meet_in_branch: {"barrier": "divergent barrier"},
    shuffle: {},
    copy_restricted: {"restrict": "broken __restrict__"},
}


@dataclass(frozen=True)
class Case:
    name: str
    # How the report of its bug begins.
    kind: str
    lines: list[str]


def generate(seed: int, planted: bool) -> Case:
    """The lines define the kernel NAME, and run_NAME, which launches it."""
    rng = random.Random(seed)
    width, height = rng.choice([(64, 1), (96, 1), (128, 1), (16, 4), (8, 16)])
    k = Kernel(f"case{seed}", rng, width * height, rng.randint(1, 3))
    faulty, bug = rng.choice([(step, bug) for step in BUGS for bug in BUGS[step]])
    steps = [(step, "") for step in rng.choices(list(BUGS), k=rng.randint(1, 3))]
    steps.insert(rng.randint(0, len(steps)), (faulty, bug if planted else ""))
    for step, k.bug in steps:
        step(k)
    out = k.parameter("float *", f"device<float>({k.total}, 0)")
    shape = f"{k.blocks}, dim3({width}, {height}), {k.dynamic_bytes}"
    lines = [
        *k.globals,
        f"__global__ void {k.name}({', '.join(k.parameters)}) {{",
        "const int T = threadIdx.y * blockDim.x + threadIdx.x;",
        f"const int G = blockIdx.x * {k.threads} + T;",
        "float Sum = 0;",
        *k.body,
        f"{out}[G] = Sum;",
        "}",
        f"void run_{k.name}() {{",
        *k.setup,
        f"{k.name}<<<{shape}>>>({', '.join(k.arguments)});",
        f'fprintf(stderr, "ran {k.name} %d\\n", hipDeviceSynchronize());',
        "}",
    ]
    return Case(k.name, BUGS[faulty][bug], lines)
