#!/usr/bin/env python3
"""Tests -fhipshot-check on generated kernels that each have one planted bug.

A bug is found if an error of its kind begins with its line, a race's report names
both lines, and the wait fails. A correct twin must give no report and no error.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kernels import MARK, PRELUDE, Case, generate

KERNELS_IN_A_PROGRAM = 50


def write_program(cases: list[Case]) -> tuple[str, dict[str, set[int]]]:
    """Also gives the planted lines of each case."""
    lines = PRELUDE.splitlines()
    planted = {}
    for case in cases:
        numbered = enumerate(case.lines, len(lines) + 1)
        planted[case.name] = {n for n, line in numbered if line.endswith(MARK)}
        lines += case.lines
    lines += ["int main() {", *(f"run_{case.name}();" for case in cases), "}", ""]
    return "\n".join(lines), planted


def run_program(source: str, compiler: list[str]) -> dict[str, tuple[str, int]]:
    """Gives each kernel's reports, and the result of the wait after it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cases.hip").write_text(source)
        command = [*compiler, "-fhipshot-check", "-w", "cases.hip", "-o", "cases"]
        subprocess.run(command, cwd=folder, check=True)
        output = subprocess.run(
            ["./cases"],
            cwd=folder,
            env=os.environ | {"POCL_CACHE_DIR": folder},
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        ).stderr
    endings = re.findall(r"(.*?)^ran (\w+) (\d+)\n", output, re.MULTILINE | re.DOTALL)
    return {name: (reports, int(code)) for reports, name, code in endings}


def is_found(case: Case, lines: set[int], reports: str) -> bool:
    for report in reports.split("hipshot: "):
        first = re.match(rf"cases\.hip:(\d+):\d+: error: {case.kind}", report)
        named = {int(line) for line in re.findall(r"cases\.hip:(\d+):", report)}
        if first and int(first[1]) in lines and lines <= named:
            return True
    return False


def judge(seeds: range, planted: bool, hipshot: Path) -> list[tuple[Case, bool]]:
    cases = [generate(seed, planted) for seed in seeds]
    source, lines = write_program(cases)
    level = "-O0" if seeds.start // KERNELS_IN_A_PROGRAM % 2 else "-O3"
    results = run_program(source, [str(hipshot), level])
    verdicts = []
    for case in cases:
        reports, code = results.get(case.name, ("it did not run to its end\n", None))
        if planted:
            right = bool(code) and is_found(case, lines[case.name], reports)
        else:
            right = code == 0 and not reports
        if not right:
            what = f"missed {case.kind} in" if planted else "reported the twin of"
            print(f"{what} {case.name}\n{reports}", end="", flush=True)
        verdicts.append((case, right))
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--first", type=int, default=0, help="the first seed")
    add("--cases", type=int, default=1000)
    add("--print", action="store_true", help="only print the program with the bugs")
    add("--build-dir", type=Path, default=Path(__file__).resolve().parents[2] / "build")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.cases)
    if options.print:
        print(write_program([generate(seed, True) for seed in seeds])[0])
        return 0

    hipshot = options.build_dir.resolve() / "bin/hipshot"
    starts = range(0, len(seeds), KERNELS_IN_A_PROGRAM)
    batches = [seeds[start : start + KERNELS_IN_A_PROGRAM] for start in starts]
    with ThreadPoolExecutor(options.jobs) as pool:
        bugs = [pool.submit(judge, batch, True, hipshot) for batch in batches]
        twins = [pool.submit(judge, batch, False, hipshot) for batch in batches]
    verdicts = [verdict for job in bugs for verdict in job.result()]
    found = Counter(case.kind for case, right in verdicts if right)
    for kind, count in sorted(Counter(case.kind for case, _ in verdicts).items()):
        print(f"{kind}: {found[kind]} of {count}")
    false = sum(not right for job in twins for _, right in job.result())
    print(f"{found.total()} of {len(seeds)} bugs found; {false} twins reported")
    return int(found.total() != len(seeds) or false != 0)


if __name__ == "__main__":
    sys.exit(main())
