"""Checks that the runtime's includes only go down (docs/architecture.md).

usage: layers.py [FOLDER]
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# From the bottom up. A folder may include those before it, and its own
# subfolders take its place unless they are listed.
LAYERS = (
    *("abi", "support", "contract", "check"),
    *("backends/cuda", "backends/hip", "backends/opencl", "backends"),
    *("device", "memory", "code", "plan", "trace", "gather", "streams"),
    *("textures", "process", "graph", "profile", "api", "info", "libraries"),
)
MOST_MODULES_IN_A_CYCLE = 4

Graph = dict[Path, set[Path]]


def layer_of(file: Path) -> str | None:
    return next((name for name in map(str, file.parents) if name in LAYERS), None)


def may_include(layer: str, other: str) -> bool:
    if other.startswith("backends/"):
        # The core knows no vendor, and no vendor knows another.
        return layer in (other, "backends")
    return LAYERS.index(other) <= LAYERS.index(layer)


def includes(root: Path, file: Path) -> Iterator[tuple[int, Path]]:
    for number, line in enumerate((root / file).read_text().splitlines(), 1):
        if found := re.match(r'\s*#\s*include "(.*)"', line):
            beside = (root / file).parent / found[1]
            target = beside if beside.exists() else root / found[1]
            yield number, target.resolve().relative_to(root)


def reachable(graph: Graph, start: Path) -> set[Path]:
    seen, pending = {start}, [start]
    while pending:
        new = graph.get(pending.pop(), set()) - seen
        seen |= new
        pending += new
    return seen


def cycles(graph: Graph, most: int) -> set[str]:
    """Names each group of more than `most` nodes that all reach each other."""
    reach = {node: reachable(graph, node) for node in graph}
    groups = ([b for b in reach[a] if a in reach.get(b, ())] for a in graph)
    return {", ".join(sorted(map(str, each))) for each in groups if len(each) > most}


def problems(root: Path) -> Iterator[str]:
    folders: Graph = defaultdict(set)
    modules: Graph = defaultdict(set)
    for path in sorted(root.rglob("*")):
        file = path.relative_to(root)
        if file.suffix not in (".h", ".cpp", ".def") or file.parts[0] == "include":
            continue
        if not (layer := layer_of(file)):
            yield f"{file}: its folder is in no layer"
            continue
        for number, target in includes(root, file):
            other = layer_of(target)
            if not other or not may_include(layer, other):
                yield f"{file}:{number}: {layer}/ may not include {target}"
            folders[file.parent].add(target.parent)
            modules[file.with_suffix("")].add(target.with_suffix(""))
    for names in cycles(folders, 1):
        yield f"these folders include each other: {names}"
    for names in cycles(modules, MOST_MODULES_IN_A_CYCLE):
        yield f"too many modules include each other: {names}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else "runtime-stubs")
    found = list(problems(root.resolve()))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
