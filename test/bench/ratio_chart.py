#!/usr/bin/env python3
"""Draws the chart in docs/real-programs.md.

usage: ratio_chart.py docs/real-programs.tsv > docs/real-programs.svg
"""

import csv
import math
import sys
from html import escape
from pathlib import Path

WIDTH, TOP, ROW, EVEN, PER_DOUBLING, LONGEST_BAR = 720, 40, 15, 260, 190, 400
FASTER, SLOWER = "#1a6fd4", "#d4541a"


def draw_row(top: int, program: str, ratio: float) -> str:
    length = min(math.log2(ratio) * PER_DOUBLING, LONGEST_BAR)
    return (
        f'<text x="12" y="{top + 11}">{escape(program)}</text>'
        f'<rect x="{EVEN + min(length, 0):.0f}" y="{top + 1}" height="{ROW - 2}"'
        f' width="{max(abs(length), 1):.0f}" fill="{SLOWER if ratio < 1 else FASTER}"/>'
        f'<text x="{EVEN + max(length, 0) + 6:.0f}" y="{top + 11}">{ratio:.2f}</text>'
    )


def draw(ratios: dict[str, float]) -> str:
    height = TOP + ROW * len(ratios) + 8
    ranked = sorted(ratios.items(), key=lambda entry: entry[1])
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}"'
            + f' height="{height}" font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            '<text x="12" y="24" font-weight="bold">nvcc\'s time over Hipshot\'s,'
            + " on a logarithmic scale that ends at 4.3</text>",
            *(draw_row(TOP + ROW * row, *entry) for row, entry in enumerate(ranked)),
            "</svg>",
        ]
    )


if __name__ == "__main__":
    rows = csv.DictReader(Path(sys.argv[1]).read_text().splitlines(), delimiter="\t")
    print(draw({row["program"]: float(row["ratio"]) for row in rows}))
