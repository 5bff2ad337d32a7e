"""Writes the JER that pycrate or asn1tools gives for the messages of one set of the corpus.

Usage: peers.py CORPUS SET. Each line of the input is a module, a type, a rule and hex. Each line
of the output is the JSON, or `!` and why the peer failed.

Three faults of the peers against X.697 are mended here, each for just the type that it concerns.
"""

import contextlib
import copy
import functools
import importlib
import json
import pathlib
import sys
import tempfile

# pycrate ships these compiled, which saves minutes.
SHIPPED = {"ngap": "NGAP", "s1ap": "S1AP"}
# asn1tools does not compile H.225, demands the additions that an older H.245 peer does not send,
# drops the Z of a GeneralizedTime (Kerberos) and misreads the identifier 2.999 (SNMP).
PYCRATE = {"h225", "h245", "kerberos", "snmp", *SHIPPED}


def mend_pycrate():
    from pycrate_asn1rt.asnobj_str import BIT_STR, OCT_STR, STR_GENE

    octets, bits = OCT_STR._to_jval, BIT_STR._to_jval

    def containing(ty):
        """25.4: the member is `containing`, not the name of the type."""
        form = octets(ty)
        return {"containing": form.popitem()[1]} if isinstance(form, dict) else form

    def extensible_size(ty):
        """7.2.2 and 24.3: a size with an extension marker is not a fixed one."""
        form = bits(ty)
        is_extensible = isinstance(form, str) and ty._const_sz.ext is not None
        return {"value": form, "length": ty._val[1]} if is_extensible else form

    OCT_STR._to_jval, BIT_STR._to_jval = containing, extensible_size
    STR_GENE._to_jval = lambda ty: general_string(ty._val)


def general_string(text):
    """38.2: it is the hex of its octets. Both peers write its characters."""
    return text.encode("latin-1").hex()


def compiled_by_pycrate(files):
    from pycrate_asn1c.asnproc import PycrateGenerator, compile_text, generate_modules

    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(sys.stderr):
        compile_text([file.read_text("utf-8") for file in files])
        generate_modules(PycrateGenerator, f"{folder}/compiled.py")
        sys.path.insert(0, folder)
        return importlib.import_module("compiled")


def by_pycrate(name, files):
    mend_pycrate()
    if name in SHIPPED:
        modules = importlib.import_module(f"pycrate_asn1dir.{SHIPPED[name]}")
    else:
        modules = compiled_by_pycrate(files)

    def convert(module, name, rule, message):
        ty = getattr(getattr(modules, module.replace("-", "_")), name.replace("-", "_"))
        getattr(ty, f"from_{rule}")(message)
        return ty.to_jer()

    return convert


def by_asn1tools(_name, files):
    import asn1tools.codecs.jer

    asn1tools.codecs.jer.GeneralString.encode = lambda _, text: general_string(text)
    parsed = asn1tools.parse_files(list(map(str, files)), encoding="utf-8")
    codec = functools.cache(lambda rule: asn1tools.compile_dict(copy.deepcopy(parsed), rule))

    def convert(_module, name, rule, message):
        value = codec({"aper": "per"}.get(rule, rule)).decode(name, message)
        return codec("jer").encode(name, value)

    return convert


def main(corpus, name):
    files = sorted(pathlib.Path(corpus, "schemas", name).glob("*.asn"))
    convert = (by_pycrate if name in PYCRATE else by_asn1tools)(name, files)
    for line in sys.stdin:
        module, ty, rule, digits = line.split()
        try:
            print(json.dumps(json.loads(convert(module, ty, rule, bytes.fromhex(digits)))))
        except Exception as error:
            print(f"! {error!r:.200}")


main(*sys.argv[1:])
