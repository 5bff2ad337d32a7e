"""Converts between DER and XER with asn1tools or asn1c, for the messages of one set of the corpus.

Usage: peers.py PEER FOLDER. Each line of the input is a type, its DER in hex, and our XER in hex.
Each line of the output is the peer's XER of that DER, its DER of our XER, and its canonical XER,
each in hex, or `-` if the peer failed.
"""

import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Callable

Conversions = list[Callable[[str, bytes], bytes]]

MAIN = r"""
#include <stdio.h>
#include <string.h>
#include <asn_application.h>
extern asn_TYPE_descriptor_t *asn_pdu_collection[];
static char input[1 << 22];
static int put(const void *bytes, size_t len, void *unused) {
    return fwrite(bytes, 1, len, stdout) == len ? 0 : -1;
}
int main(int count, char **arguments) {
    asn_TYPE_descriptor_t **type = asn_pdu_collection;
    while (*type && strcmp((*type)->name, arguments[1])) type++;
    size_t len = fread(input, 1, sizeof input, stdin);
    void *value = 0;
    char to = arguments[2][0];
    if (!*type || (to == 'd' ? xer_decode : ber_decode)(0, *type, &value, input, len).code) return 1;
    if (to == 'd') return der_encode(*type, value, put, 0).encoded < 0;
    return xer_encode(*type, value, to == 'c' ? XER_F_CANONICAL : XER_F_BASIC, put, 0).encoded < 0;
}
"""


def by_asn1tools(files: list[str], _folder: pathlib.Path) -> Conversions:
    import asn1tools

    der, xer = (
        asn1tools.compile_files(files, rules, encoding="utf-8")
        for rules in ("der", "xer")
    )
    return [
        lambda name, message: xer.encode(name, der.decode(name, message)),
        lambda name, message: der.encode(name, xer.decode(name, message)),
    ]


def by_asn1c(files: list[str], folder: pathlib.Path) -> Conversions:
    def run(*command: str, message: bytes = b"") -> bytes:
        return subprocess.run(
            command, cwd=folder, input=message, capture_output=True, check=True
        ).stdout

    run("asn1c", "-fcompound-names", "-fwide-types", "-pdu=all", *files)
    (folder / "converter-sample.c").unlink()
    (folder / "main.c").write_text(MAIN)
    run(
        "cc",
        "-w",
        "-I.",
        "-o",
        "convert",
        *(file.name for file in folder.glob("*.c")),
        "-lm",
    )
    return [
        lambda name, message, to=to: run("./convert", name, to, message=message)
        for to in ("xer", "der", "canonical")
    ]


def attempt(convert: Callable[[str, bytes], bytes], name: str, digits: str) -> str:
    try:
        return convert(name, bytes.fromhex(digits)).hex()
    except Exception:  # noqa: BLE001 - a peer may fail in any way
        return "-"


def main(peer: str, schemas: str) -> None:
    files = sorted(map(str, pathlib.Path(schemas).glob("*.asn")))
    with tempfile.TemporaryDirectory() as folder:
        conversions = {"asn1tools": by_asn1tools, "asn1c": by_asn1c}[peer](
            files, pathlib.Path(folder)
        )
        for line in sys.stdin:
            name, der, xer = line.split()
            print(
                *(
                    attempt(convert, name, given)
                    for convert, given in zip(conversions, [der, xer, der])
                )
            )


main(*sys.argv[1:])
