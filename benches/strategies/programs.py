"""Builds whole programs, and times them."""

import csv
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
KEPT = HERE / "program/target/programs"
TARGET = "x86_64-unknown-linux-gnu"
ROUNDS = 15
# X.690 8.18, which asn1c lacks.
EXTERNAL = """AnExternal ::= [UNIVERSAL 8] IMPLICIT SEQUENCE {
    direct OBJECT IDENTIFIER OPTIONAL, indirect INTEGER OPTIONAL, descriptor ObjectDescriptor OPTIONAL,
    encoding CHOICE { single [0] EXPLICIT ANY, octets [1] IMPLICIT OCTET STRING, bits [2] IMPLICIT BIT STRING } }
"""

# Whether to take the programs that an earlier run has built.
reuse = False


def corpus():
    if "ASN1_CORPUS" not in os.environ:
        sys.exit("error: ASN1_CORPUS must name the corpus")
    return Path(os.environ["ASN1_CORPUS"]).resolve()


def corpus_messages(name):
    """The name, the type and the bytes of each message of a set."""
    csv.field_size_limit(1 << 30)
    with open(corpus() / f"messages/{name}.tsv", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t")
        return [(row["name"], row["type"], bytes.fromhex(row["hex"])) for row in rows]


@dataclass
class Program:
    path: Path

    @property
    def size(self):
        return self.path.stat().st_size

    @property
    def blob(self):
        """The bytes of the embedded schema, in an interpreted program."""
        return self.path.with_suffix(".blob").stat().st_size


def build(name, profile, features, schema="", roots=(), rules="", terse=False, may_fail=False, **more):
    """The stripped program, or None if it `may_fail` to compile and does."""
    program, failure = Program(KEPT / name), KEPT / f"{name}.failed"
    if reuse and (program.path.exists() or (may_fail and failure.exists())):
        return program if program.path.exists() else None
    print(f"Building {name}", file=sys.stderr)
    KEPT.mkdir(parents=True, exist_ok=True)
    program.path.unlink(missing_ok=True)
    flags = "--cfg asn1_terse_errors" if terse else ""
    settings = dict(SCHEMA=str(schema), ROOTS=" ".join(roots), RULES=rules, RUSTFLAGS=flags, **more)
    command = ["cargo", "build", "--quiet", "--message-format=json-render-diagnostics"]
    command += ["--target", TARGET, "--profile", profile, "--features", features]
    done = subprocess.run(command, cwd=HERE / "program", env=os.environ | settings, capture_output=True, text=True)
    if done.returncode != 0:
        failure.write_text(done.stderr)
        if may_fail:
            return None
        sys.exit(f"{done.stderr}error: cannot build {name}")
    for event in map(json.loads, done.stdout.splitlines()):
        if event.get("executable"):
            subprocess.run(["strip", "-o", program.path, event["executable"]], check=True)
            shutil.copy(event["executable"], program.path.with_suffix(".symbols"))
        elif "out_dir" in event and Path(event["out_dir"], "blob").exists():
            shutil.copy(Path(event["out_dir"], "blob"), program.path.with_suffix(".blob"))
    return program


def build_with_asn1c(name, schema=None, roots=()):
    """A stripped C program that decodes and encodes the `roots` in BER, or None if it fails."""
    program, failure = Program(KEPT / name), KEPT / f"{name}.failed"
    if reuse and (program.path.exists() or failure.exists()):
        return program if program.path.exists() else None
    if not shutil.which("asn1c"):
        sys.exit("error: this table needs asn1c, from the Debian package of that name")
    print(f"Building {name}", file=sys.stderr)
    program.path.unlink(missing_ok=True)
    types = [root.split(".")[1].replace("-", "_") for root in roots]
    main = "#include <asn_application.h>\n" * bool(roots)
    main += "".join(f"extern asn_TYPE_descriptor_t asn_DEF_{each};\n" for each in types)
    main += "int main(int count, char **words) { int sum = 0; void *value = 0;\n"
    for each in types:
        main += f"sum += ber_decode(0, &asn_DEF_{each}, &value, words[0], count).code;\n"
        main += f"sum += der_encode(&asn_DEF_{each}, value, 0, 0).encoded;\n"
    with tempfile.TemporaryDirectory() as folder:
        run = lambda *command: subprocess.run(command, cwd=folder, capture_output=True, text=True)
        files = sorted(schema.glob("*.asn")) if schema else []
        for file in files:
            text, uses = re.subn(r"\bEXTERNAL\b", "AnExternal", file.read_text("latin-1"))
            text = re.sub(r"(?m)^END\b", EXTERNAL * bool(uses) + "END", text, count=1)
            Path(folder, file.name).write_text(text, "latin-1")
        done = run("asn1c", "-fcompound-names", *(file.name for file in files)) if files else run("true")
        if done.returncode == 0:
            Path(folder, "converter-sample.c").unlink(missing_ok=True)
            Path(folder, "main.c").write_text(main + "return sum; }\n")
            flags = "-Os -w -s -I. -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables"
            sources = sorted(Path(folder).glob("*.c"))
            done = run("cc", *flags.split(), "-Wl,--gc-sections", "-o", program.path, *sources, "-lm")
    if done.returncode != 0:
        failure.write_text(done.stderr)
        return None
    return program


def time(programs, messages):
    """For each program, the least nanoseconds of each of its jobs over all the `messages`.

    A message is the index of its root, and its bytes. The programs take turns, so that a change in
    the machine's speed meets them all.
    """
    records = b"".join(struct.pack("<BI", root, len(message)) + message for root, message in messages)
    best = [None] * len(programs)
    for _ in range(ROUNDS):
        for index, program in enumerate(programs):
            output = subprocess.run([program.path], input=records, stdout=subprocess.PIPE, check=True).stdout
            times = [each for each, in struct.iter_unpack("<Q", output)]
            best[index] = list(map(min, times, best[index] or times))
    return best
