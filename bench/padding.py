"""Buries a small case in harmless code, as a real report would."""

import random
import re

_HEADER = re.compile(r"func\.func (@\w+)\((\)?)(.*\{)$", re.M)
_BUFFER = "memref<64xi32>"


def _statements(choose: random.Random, prefix: str, ops: int) -> str:
    """About `ops` ops of arithmetic, loops and branches, whose work ends up in %pad."""
    values = ["%seed"]
    lines: list[str] = []
    while len(lines) < ops:
        name = f"%{prefix}{len(lines)}"
        a, b = choose.choice(values[-6:]), choose.choice(values)
        operator = choose.choice(["addi", "subi", "xori", "muli"])
        cell = choose.randrange(60)
        lines += choose.choice([
            [f"{name} = arith.{operator} {a}, {b} : i32"],
            [f"{name} = affine.load %pad[{cell}] : {_BUFFER}"],
            [f"{name} = arith.{operator} {a}, {b} : i32",
             f"affine.store {name}, %pad[{cell}] : {_BUFFER}"],
            [f"{name} = arith.constant {cell} : i32",
             f"affine.for %i = 0 to 4 {{ %v = affine.load %pad[%i + {cell}] : {_BUFFER}",
             f"%w = arith.{operator} %v, {a} : i32",
             f"affine.store %w, %pad[%i + {cell}] : {_BUFFER}", "}"],
            [f"{name}c = arith.cmpi slt, {a}, {b} : i32",
             f"{name} = scf.if {name}c -> i32 {{ scf.yield {a} : i32 }}"
             f" else {{ scf.yield {b} : i32 }}"]])
        values.append(name)
    return "\n".join(lines)


def pad(ir: str, ops: int, seed: int) -> str:
    """Half of the padding goes into the case's first function, and half into others."""
    choose = random.Random(seed)
    arguments = f"%pad: {_BUFFER}, %seed: i32"
    inside = _statements(choose, "in", ops // 2)
    functions = max(1, ops // 500)
    others = "".join(f"func.func @pad{n}({arguments}) {{\n"
                     f"{_statements(choose, 'out', ops // 2 // functions)}\nreturn\n}}\n"
                     for n in range(functions))
    return _HEADER.sub(
        lambda header: (f"{others}func.func {header[1]}({arguments}{header[2] or ', '}{header[3]}\n"
                        f"{inside}"), ir, count=1)
