#!/usr/bin/env python3
"""Draws the chart in docs/launch-speed.md.

usage: chart.py RESULTS.json > docs/launch-speed.svg
where RESULTS.json is from `./dev bench --json RESULTS.json launches`.
"""

import json
import statistics
import sys
from pathlib import Path

ROWS = {
    "constant_args4_total": "Repeated burst, 4 arguments",
    "constant_args64_total": "Repeated burst, 64 arguments",
    "constant_struct1k_total": "Repeated burst, 1 KiB struct",
    "changing_scalar_total": "One argument always changes",
    "ping_pong_total": "Two buffers swap",
    "irregular_total": "Kernels in random order",
    "round_trip": "A wait after every launch",
}
COLOURS = {"nvcc": "#9aa0a6", "hipshot": "#1a6fd4"}
WIDTH, LEFT, TOP, LONGEST_BAR, BAR, ROW = 720, 220, 44, 400, 15, 42


def draw(samples: dict[str, dict[str, list[float]]]) -> str:
    microseconds = {
        (figure, side): statistics.median(samples[side][figure]) / 1000
        for figure in ROWS
        for side in COLOURS
    }
    scale = LONGEST_BAR / max(microseconds.values())
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}"'
        + f' height="{TOP + ROW * len(ROWS)}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="12" y="24" font-weight="bold">Microseconds per launch, until'
        + " its kernel has finished (less is better)</text>",
    ]
    for row, (figure, label) in enumerate(ROWS.items()):
        top = TOP + row * ROW
        parts.append(f'<text x="12" y="{top + BAR + 4}">{label}</text>')
        for place, (side, colour) in enumerate(COLOURS.items()):
            value, y = microseconds[figure, side], top + place * BAR
            parts += [
                f'<rect x="{LEFT}" y="{y}" width="{value * scale:.0f}"'
                + f' height="{BAR - 1}" fill="{colour}"/>',
                f'<text x="{LEFT + value * scale + 6:.0f}" y="{y + BAR - 3}">'
                + f"{value:.2f} {side}</text>",
            ]
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    results = json.loads(Path(sys.argv[1]).read_text())["benchmarks"]
    print(draw(next(each for each in results if each["name"] == "launches")["samples"]))
