# SPDX-License-Identifier: MIT
"""Compares hiplaunch.f90 with the C headers and the version script of the source tree that is its argument.

Each side becomes a table from a name to its description in Fortran's words, and the two tables must be equal.
"""

import re
import sys
from pathlib import Path

Table = dict[str, object]

TOP = Path(sys.argv[1])
PUBLIC = TOP / "include/hiplaunch"
HEADERS = [PUBLIC / "version.h.in", *(path for path in sorted(PUBLIC.glob("*.h")) if path.name != "version.h")]
C = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in HEADERS), flags=re.S)
FORTRAN = re.sub(r"!.*|&\n\s*", "", (PUBLIC / "hiplaunch.f90").read_text())

ENUMS = re.findall(r"typedef enum (\w+)", C)
HANDLES = re.findall(r"typedef struct (\w+) \1;", C)
# What kernels are made of. Fortran cannot define one.
KERNELS_ONLY = {"hiplaunch_descriptor", "hiplaunch_parameter", "hiplaunch_parm", "hiplaunch_signature"}
KERNELS_ONLY |= {"HIPLAUNCH_DESCRIPTOR_VERSION", "HIPLAUNCH_MAX_ARGS"}
# Fortran has only the address of these: the memory may be a device's, or the type is not in the module.
ADDRESSES = {"void", "hiplaunch_accumulator", "hiplaunch_descriptor"}


def fortran_type(base: str, stars: int) -> tuple[str, bool]:
    """Gives the type that stands for one of C, and whether it is passed by value."""
    if base in HANDLES:
        return f"type({base})", stars == 1
    if base in ADDRESSES or (base, stars) == ("char", 2):
        return "type(c_ptr)", stars == 1
    special = {"char": "character(kind=c_char)", "double": "real(c_double)", "hiplaunch_log_callback": "type(c_funptr)"}
    if base in special:
        return special[base], stars == 0
    if base.startswith("hiplaunch_"):
        return "integer(c_int)" if base in ENUMS else f"type({base})", stars == 0
    return f"integer(c_{base.removeprefix('u')})", stars == 0


def c_declaration(text: str) -> tuple[str, str, bool]:
    base, name = re.findall(r"\w+", text.replace("const ", ""))[:2]
    # Segments' offsets are device memory too.
    return name, *fortran_type("void" if name == "offsets" else base, text.count("*"))


def c_result(text: str) -> str:
    if text.strip() == "void":
        return ""
    return "type(c_ptr)" if "char" in text else c_declaration(f"{text} result")[1]


def c_table() -> Table:
    table: Table = {handle: [("handle", "type(c_ptr)")] for handle in HANDLES}
    for name, value in re.findall(r"^(?:#define| +) (HIPLAUNCH_\w+)(?: =)? (\d+)\b", C, re.M):
        table[name] = int(value)
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", C, re.S):
        table[name] = [c_declaration(member)[:2] for member in body.split(";")[:-1]]
    flat = re.sub(r"int \(\*(\w+)\)\(.*?\)", r"hiplaunch_log_callback \1", C)
    for result, name, parameters in re.findall(r"^HIPLAUNCH_API_ (.*?)(\w+)\((.*?)\);", flat, re.M | re.S):
        table[name] = c_result(result), [c_declaration(each) for each in parameters.split(",") if each != "void"]
    return {name: value for name, value in table.items() if name not in KERNELS_ONLY}


def fortran_declarations(body: str) -> dict[str, tuple[str, bool]]:
    return {
        name: (kind, "value" in attributes)
        for kind, attributes, names in re.findall(r"^ *(\w+\(.*?\))(.*?) :: (.*)", body, re.M)
        for name in re.findall(r"(?:^|, )(\w+)", names)
    }


def fortran_constants() -> Table:
    table: Table = {}
    for body in re.findall(r"enum, bind\(c\)(.*?)end enum|(, parameter :: [^\n]*)", FORTRAN, re.S):
        value = -1
        for name, given in re.findall(r"(HIPLAUNCH_\w+)(?: = (\d+))?", "".join(body)):
            table[name] = value = int(given) if given else value + 1
    return table


def fortran_table() -> Table:
    table = fortran_constants()
    for name, body in re.findall(r"type, bind\(c\) :: (\w+)(.*?)end type", FORTRAN, re.S):
        table[name] = [(member, kind) for member, (kind, _) in fortran_declarations(body).items()]
    heading = r"^ *(?:(\S+) function|subroutine) (\w+)\(([^()]*)\) bind\(c(?:, name='(\w+)')?\)"
    for result, name, parameters, label, body in re.findall(heading + r"(.*?)^ *end ", FORTRAN, re.M | re.S):
        declared = fortran_declarations(body)
        table[label or name] = result, [(each, *declared[each]) for each in re.findall(r"\w+", parameters)]
    del table["strlen"], table["hiplaunch_log_callback"]
    return table


def main() -> int:
    c, fortran = c_table(), fortran_table()
    exported = re.findall(r"(hiplaunch_\w*[^_\W]);", (TOP / "lib/libhiplaunch.sym").read_text())
    problems = [f"{name} is exported, and Fortran lacks it" for name in exported if name not in fortran]
    for name in sorted(c.keys() | fortran.keys()):
        if c.get(name) != fortran.get(name):
            problems.append(f"{name} differs\n  C:       {c.get(name)}\n  Fortran: {fortran.get(name)}")
    print(*problems, f"{len(c)} names, {len(exported)} of them functions, have {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
