"""Checks the test double's record of gathering.hip, and sums it up."""

import re
import sys

record = sys.stdin.read()
launches = re.findall(r"launch step grid (\d+)x.* \[(\w{8})", record)
for expected, (grid, argument) in enumerate(launches):
    number = int.from_bytes(bytes.fromhex(argument), "little")
    if (number, int(grid)) != (expected, 1 + expected % 5):
        sys.exit(f"launch {expected} has the argument {number} and the grid {grid}")

sizes = re.findall(r"run graph \d+ of (\d+) nodes", record)
print(len(launches), "launches in order")
print("graphs of several kernels:", any(int(size) > 1 for size in sizes))
print("chained edges:", "kernel chained after" in record)
