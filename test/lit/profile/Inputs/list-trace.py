"""Prints the spans of a trace in the order in which they began."""

import json
import sys
from pathlib import Path

events = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["traceEvents"]
begun = [event["id"] for event in events if event["ph"] == "b"]
assert begun == [event["id"] for event in events if event["ph"] == "e"]
spans = [event for event in events if event["ph"] in "bX"]
for span in sorted(spans, key=lambda event: (event["ts"], event["ph"] == "X")):
    details = (f"{key}={value}" for key, value in span["args"].items())
    print(span["cat"], json.dumps(span["name"]), *details)
