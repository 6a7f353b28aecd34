"""From Python: screen regular expressions for input that makes them backtrack.

python examples/regex_audit.py
"""

import re

from complexity_probe import probe

SUSPECTS = {
    r"^\s+|\s+$": lambda n: "a" + " " * n + "b",
    r"^(\w+\s?)+$": lambda n: "a" * n + "!",
    r"^\w+(\s\w+)*$": lambda n: "a" * n + "!",
}

for pattern, hostile_text in SUSPECTS.items():
    result = probe(re.compile(pattern).findall, input=hostile_text, expect="n")
    print(f"{pattern:16} {result.growth:4} {result.status}")
