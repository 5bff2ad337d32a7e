"""Writes what asn1tools gives for dates and times.

Each line of the input is a type, a rule and a value. Each line of the output is the hex.
"""

import datetime
import functools
import sys

import asn1tools

TYPES = {
    "DATE": datetime.date,
    "TIME-OF-DAY": datetime.time,
    "DATE-TIME": datetime.datetime,
}


@functools.cache
def codec(name: str, rule: str) -> asn1tools.compiler.Specification:
    module = f"M DEFINITIONS ::= BEGIN T ::= {name} END"
    return asn1tools.compile_string(module, {"aper": "per"}.get(rule, rule))


for line in sys.stdin:
    name, rule, text = line.split()
    print(codec(name, rule).encode("T", TYPES[name].fromisoformat(text)).hex())
