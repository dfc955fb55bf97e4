"""Checks that each given source compiles without the others of its folder.

The build compiles a folder as one unit, where a file also sees what the files
before it included or declared. This parses each of those later files alone.

Most of that time would go into the C++ library's and LLVM's headers. So sources
share precompiled sets of those, each only a set that it includes anyway.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
QUICKLY = ("-w", "-fdelayed-template-parsing")
LIBRARY_INCLUDE = re.compile(
    r'^#include ([<"](?:\w+|(?:llvm|clang|gtest)/.*)[>"])$', re.MULTILINE
)
# Precompiling a set costs about as much as parsing it this many times.
COST_OF_A_SET = 1.5


@dataclass
class Source:
    path: Path
    command: list[str]
    # All that it reads, from this project and from elsewhere.
    own_files: list[Path] = field(default_factory=list)
    library_files: frozenset[Path] = frozenset()
    precompiled: Path | None = None


def later_sources(build: Path) -> dict[Path, Source]:
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit, words = Path(entry["file"]), shlex.split(entry["command"])
        if unit.parent.name == "Unity":
            for name in re.findall(r'#include "(.*)"', unit.read_text())[1:]:
                path = Path(name).resolve()
                found[path] = Source(path, [*words[: words.index("-o")], *QUICKLY])
    return found


def scan(sources: list[Source], scratch: Path) -> None:
    """Fills in the files that each source reads."""
    database = scratch / "commands.json"
    entries = [
        {"directory": ".", "file": str(s.path), "arguments": [*s.command, str(s.path)]}
        for s in sources
    ]
    database.write_text(json.dumps(entries))
    scanner = Path(sources[0].command[0]).with_name("clang-scan-deps")
    output = subprocess.check_output(
        [scanner, "-format=experimental-full", f"-compilation-database={database}"]
    )
    by_path = {source.path: source for source in sources}
    for unit in json.loads(output)["translation-units"]:
        command = unit["commands"][0]
        files = [Path(os.path.normpath(name)) for name in command["file-deps"]]
        source = by_path[Path(command["input-file"])]
        source.own_files = [file for file in files if file.is_relative_to(ROOT)]
        source.library_files = frozenset(files) - set(source.own_files)


def choose_sets(sources: list[Source], scratch: Path) -> dict[Path, Source]:
    """Gives each set's file, and the source whose library headers it holds."""
    sets: dict[Path, Source] = {}

    def gain(source: Source, model: Source) -> int:
        """How many more files the model's set would spare the source."""
        if source.command != model.command:
            return 0
        if not source.library_files >= model.library_files:
            return 0
        spared = sets[source.precompiled].library_files if source.precompiled else ()
        return max(0, len(model.library_files) - len(spared))

    def saving(model: Source) -> float:
        cost = COST_OF_A_SET * len(model.library_files)
        return sum(gain(source, model) for source in sources) - cost

    while saving(best := max(sources, key=saving)) > 0:
        output = scratch / f"{len(sets)}.pch"
        sets[output] = best
        for source in sources:
            if gain(source, best):
                source.precompiled = output
    used = {source.precompiled for source in sources}
    return {output: model for output, model in sets.items() if output in used}


def precompile(output: Path, model: Source) -> None:
    text = "\n".join(file.read_text() for file in model.own_files)
    header = output.with_suffix(".h")
    lines = "#if __has_include({0})\n#include {0}\n#endif\n"
    header.write_text("".join(map(lines.format, LIBRARY_INCLUDE.findall(text))))
    flags = ["-fpch-instantiate-templates", "-xc++-header"]
    subprocess.run([*model.command, *flags, header, "-o", output], check=True)


def compiles_alone(source: Source) -> bool:
    flags = ["-include-pch", str(source.precompiled)] if source.precompiled else []
    result = subprocess.run(
        [*source.command, *flags, "-fsyntax-only", source.path],
        capture_output=True,
        check=False,
    )
    if result.returncode != 0:
        heading = f"{source.path} compiles only after others of its folder:\n"
        sys.stderr.buffer.write(heading.encode() + result.stderr)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("files", nargs="*", type=Path, help="default: all")
    options = parser.parse_args()
    known = later_sources(options.build)
    wanted = {file.resolve() for file in options.files} or set(known)
    sources = [source for path, source in known.items() if path in wanted]
    if not sources:
        return 0
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool,
    ):
        scan(sources, Path(scratch))
        sets = choose_sets(sources, Path(scratch))
        list(pool.map(precompile, sets.keys(), sets.values()))
        return 0 if all(list(pool.map(compiles_alone, sources))) else 1


if __name__ == "__main__":
    sys.exit(main())
