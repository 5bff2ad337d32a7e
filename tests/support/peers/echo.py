"""Decodes messages with pycrate and encodes them again; mod.rs gives the protocol."""

import contextlib
import functools
import io
import pathlib
import runpy
import sys

from pycrate_asn1c import asnproc
from pycrate_asn1rt.asnobj import ASN1Obj
from pycrate_asn1rt.codecs import ASN1CodecBER
from pycrate_asn1rt.glob import GLOBAL

BER_SETTINGS = {key: value for key, value in vars(ASN1CodecBER).items() if key.startswith("ENC_")}


@functools.lru_cache(maxsize=1)
def compiled(folder):
    """The types of each module in the folder, or why there are none."""
    try:
        asnproc.GLOBAL.clear()
        GLOBAL.clear()
        files = sorted(pathlib.Path(folder).glob("*.asn"))
        asnproc.compile_text([file.read_text("utf-8") for file in files])
        asnproc.generate_modules(asnproc.PycrateGenerator, "generated.py")
        runpy.run_path("generated.py")
        return GLOBAL.MOD
    except Exception as error:
        return f"does_not_compile: {error!r}"


def echo(folder, rule, module, name, digits):
    modules = compiled(folder)
    if isinstance(modules, str):
        return "!" + modules
    # After an error in CER or DER, the settings of that rule stay in force for BER.
    for key, value in BER_SETTINGS.items():
        setattr(ASN1CodecBER, key, value)
    try:
        ty = modules[module][name]
        getattr(ty, "from_" + rule)(bytes.fromhex(digits))
        return getattr(ty, "to_" + rule)().hex()
    except Exception as error:
        return f"!{error!r:.300}"


def main():
    ASN1Obj._SILENT = True
    for line in pathlib.Path(sys.argv[1]).read_text("utf-8").splitlines():
        words = line.split(" ", 2)
        if words[0] == "schema":
            rule, folder = words[1:]
            continue
        with contextlib.redirect_stdout(io.StringIO()):
            answer = echo(folder, rule, *words)
        print(answer.replace("\n", " "))


main()
