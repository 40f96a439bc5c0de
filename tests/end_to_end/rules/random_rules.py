"""Draws a rule at random, as GLSL and as Python that means the same in double precision.

A tame rule keeps its numbers near 1, away from where they have no value, and away from ties that only double
precision keeps. A wild one is only GLSL.
"""

import math
import random
from types import SimpleNamespace

import numpy as np

WILD_NUMBERS = ["0.0", "1.0", "3e38", "1e-37", "1e20", "1e-20", "16777216.0", "2147483648.0", "88.7", "0.5"]
WILD_WHOLES = ["0", "1", "2147483647", "46341", "7"]

# In each pattern, f is a float, v a vector of the world, q a vec4, m a mat2, i an int and b a bool.
TAME = {
    "f": [
        "({f} + {f})", "({f} - {f})", "({f} * sin({f}))", "({f} / (1.5 + cos({f})))", "(-{f})", "abs({f})",
        "sqrt(1.0 + abs({f}))", "inversesqrt(1.0 + abs({f}))", "exp(sin({f}))", "log(0.5 + abs({f}))",
        "pow(1.5 + sin({f}), cos({f}))", "atan({f})", "atan({f}, 0.5 + abs({f}))", "min({f}, {f})",
        "max({f}, {f})", "clamp({f}, -0.5, 0.7)", "mix({f}, {f} + 0.1, 0.3)", "smoothstep(-1.0, 1.0, {f})",
        "floor({f})", "fract({f})", "mod({f}, 0.7)", "step(0.1, {f})", "length({v})", "distance({v}, {v})",
        "dot({v}, sin({v}))", "float({i})", ("({b} ? {f} : {f})", "choose({b}, {f}, {f})"),
        ("{v}.y", "{v}[1]"), "{v}[{i} % 2]", "tan(sin({f}))", "asin(0.9 * sin({f}))", "acos(0.9 * cos({f}))",
        "sinh(sin({f}))", "cosh(sin({f}))", "tanh({f})", "asinh({f})", "acosh(1.5 + abs({f}))",
        "atanh(0.9 * sin({f}))", "exp2(sin({f}))", "log2(0.5 + abs({f}))", "ceil({f})", "trunc({f})",
        "round({f})", "radians({f})", "HALVED({f} + {f})", "table[{i} % 4]", "{q}[{i} % 4]", "length({q})",
        "determinant({m})", ("float[]({f}, {f}, {f})[{i} % 3]", "[{f}, {f}, {f}][{i} % 3]"),
        ("({m} * vec2({f}, {f})).x", "({m} @ vec2({f}, {f}))[0]"), ("{m}[{i} % 2].y", "{m}[1, {i} % 2]"),
        ("(vec3({f}, 1, {f}) * mat3({m})).y", "(vec3({f}, 1, {f}) @ mat3({m}))[1]"),
    ],
    "v": [
        "({v} + {v})", "({v} - {f})", "({v} * cos({f}))", "sin({v})", "limit({v}, 0.8)", "max({v}, {f})",
        "(0.93 * normalize(abs({v}) + 0.5))", "vec({f})", ("({b} ? {v} : {v})", "choose({b}, {v}, {v})"),
        "reflect({v}, sin({v}))",
    ],
    "q": [
        "vec4({f}, {f}, 1, {f})", "({q} * sin({q}))", ("{q}.wzyx", "{q}[::-1]"),
        "(0.93 * normalize(abs({q}) + 0.5))",
    ],
    "m": [
        "mat2({f}, {f}, 1, {f})", ("({m} * {m} / 4.0)", "({m} @ {m} / 4.0)"), "transpose({m})",
        "inverse(mat2(2, sin({f}), cos({f}), 3))", "({m} - {f})",
    ],
    "i": [
        "(({i} + {i}) % 5)", "({i} * {i} % 3)", ("({i} / 2)", "({i} // 2)"), "abs({i} - {i})", "({i} ^ {i})",
        "(({i} | 4) & ~{i})", "({i} << {i} % 3 >> 1)", "bitCount({i})",
        ("int(uint({i}) * 2654435761u >> 29)", "({i} * 2654435761 % 2**32 >> 29)"),
        "({i} * 1103515245 + 12345 >> 28 & 7)",
        ("(ivec3({i}, 2, {i}) % 3)[{i} % 3]", "([{i}, 2, {i}][{i} % 3] % 3)"),
    ],
    "b": [
        ("{f} < {f}", "less({f}, {f})"), ("{f} >= {f}", "(not less({f}, {f}))"), "{i} == {i}", "{i} > {i}",
        ("({b} && {b})", "({b} and {b})"), ("({b} || !({b}))", "({b} or not ({b}))"),
        ("any(lessThan({v}, {v}))", "any(map(less, {v}, {v}))"),
    ],
}  # fmt: skip
WILD = {
    "f": [
        "({f} * {f})", "({f} / {f})", "sqrt({f})", "inversesqrt({f})", "exp({f})", "log({f})",
        "pow({f}, {f})", "atan({f}, {f})", "mod({f}, {f})", "sign({f})", "smoothstep({f}, {f}, {f})",
        "mix({f}, {f}, {f})", "dot({v}, {v})", "random(3)", "gaussian(1)",
        "cross(vec3({f}), vec3({f}, {f}, 1.0)).x", "random()", "gaussian()", "tan({f})", "asin({f})",
        "sinh({f})", "atanh({f})", "log2({f})", "round({f})", "intBitsToFloat({i})", "table[{i}]",
    ],
    "v": ["({v} * {v})", "({f} / {v})", "normalize({v})", "limit({v}, {f})", "slope({v})", "world.food",
          "wall({v})", "refract({v}, {v}, {f})"],
    "q": ["({q} / {q})"],
    "m": ["inverse({m})"],
    "i": ["({i} * {i})", "({i} - {i})", "({i} / {i})", "({i} % {i})", "int({f})", "world.step",
          "({i} << {i})", "({i} >> {i})", "int(uint({f}) / uint({i}))", "floatBitsToInt({f})"],
    "b": ["{f} == {f}", "({b} ^^ {b})"],
}  # fmt: skip


class AtThreshold(Exception):
    """Single precision may rightly come down on the other side."""


def floor(x):
    if 0 < abs(x - round(x)) < 1e-4:
        raise AtThreshold
    return float(math.floor(x))


def less(a, b):
    if 0 < abs(a - b) < 1e-4:
        raise AtThreshold
    return a < b


def clamp(x, low, high):
    return min(max(x, low), high)


def smoothstep(low, high, x):
    t = clamp((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def vector(*numbers):
    return np.array(numbers, dtype=float)


def pick(slot, other, key):
    """Neighbours must come in the order of their ids."""
    if not slot.found or key < slot.key:
        vars(slot).update(vars(other), key=key, found=True)


def functions(dimensions):
    length = np.linalg.norm
    return {
        "sin": np.sin, "cos": np.cos, "sqrt": math.sqrt, "exp": math.exp, "log": math.log, "max": np.maximum,
        "dot": np.dot, "length": length, "floor": floor, "less": less, "clamp": clamp,
        "smoothstep": smoothstep, "inversesqrt": lambda x: x**-0.5, "atan": lambda y, x=1: math.atan2(y, x),
        "mix": lambda a, b, t: a + (b - a) * t, "fract": lambda x: x - floor(x),
        "mod": lambda x, y: x - y * floor(x / y), "step": lambda edge, x: float(not less(x, edge)),
        "distance": lambda a, b: length(a - b), "normalize": lambda v: v / length(v),
        "limit": lambda v, most: v * most / max(length(v), most), "vec": lambda x: np.full(dimensions, x),
        "choose": lambda wanted, a, b: a if wanted else b, "tan": math.tan, "asin": math.asin,
        "acos": math.acos, "sinh": math.sinh, "cosh": math.cosh, "tanh": math.tanh, "asinh": math.asinh,
        "acosh": math.acosh, "atanh": math.atanh, "exp2": np.exp2, "log2": math.log2, "radians": math.radians,
        "ceil": lambda x: -floor(-x), "trunc": lambda x: math.copysign(floor(abs(x)), x),
        "round": lambda x: 0 * floor(x + 0.5) + round(x), "bitCount": int.bit_count, "pick": pick,
        "reflect": lambda v, normal: v - 2 * np.dot(v, normal) * normal, "vec2": vector, "vec3": vector,
        "vec4": vector, "mat2": lambda *numbers: np.reshape(numbers, (2, 2)).T, "transpose": np.transpose,
        "mat3": lambda m: np.pad(m, (0, 1)) + np.diag([0, 0, 1]), "inverse": np.linalg.inv,
        "determinant": lambda m: m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0],
    }  # fmt: skip


class RandomRule:
    REACH = 9

    def __init__(self, seed, wild):
        self.dice = random.Random(seed)
        self.wild = wild
        self.dimensions = 2 + seed % 2
        self.patterns = {kind: TAME[kind] + (2 * WILD[kind] if wild else []) for kind in TAME}
        self.glsl, self.python = [], []
        self.line("uniform float gain = 0.75;\nuniform int level = 2;", "gain, level = 0.75, 2", 0)
        self.line("uniform float table[4] = {0.5, -1, 0.25, 2};", "table = [0.5, -1, 0.25, 2]", 0)
        self.line("#define HALVED(x) ((x) / 2.0)", "def HALVED(x): return x / 2", 0)
        self.glsl += [
            "float cells[3] = {1, 0, -1};",
            "struct Memory { float a; int n; };",
            "struct Sums { vec pull; float total; int count; Neighbor best; };",
            "struct Totals { float a; int n; };",
            "void tally(inout Totals totals, Boid self) {",
            "    totals.a += self.memory.a; totals.n += self.memory.n; }",
            f"float reach() {{ return {self.REACH}.0; }}",
            "void start(inout Boid self) { self.memory = Memory(self.id / 64.0 + 0.01, self.id % 4); }",
        ]
        self.function(
            "float helper(float p, vec q, int r)", "helper(p, q, r)", ["p"], ["q"], ["r"], [], "{f}"
        )
        self.patterns["f"] = [*self.patterns["f"], "sin(helper({f}, {v}, {i}))"]
        self.function(
            "void gather(inout Sums sums, Boid self, Neighbor other)",
            "gather(sums, self, other)",
            ["self.memory.a", "other.memory.a", "(0.2 * other.distance)"],
            ["self.velocity", "other.velocity", "(0.2 * other.offset)"],
            ["self.species", "other.species", "(other.id % 7)", "other.memory.n"],
            [
                "sums.pull += {v}",
                "sums.total -= {f}",
                "sums.total = sums.total + {f}",
                "sums.count += {i}",
                "pick(sums.best, other, floor(3.7 * {f} + 0.123))",
            ],
        )
        self.function(
            "void respond(inout Boid self, Sums sums)",
            "respond(self, sums)",
            ["self.memory.a", "(0.1 * sums.total)", "(0.1 * world.totals.a)"],
            ["self.velocity", "(0.1 * sums.pull)", "((self.position - world.center) / world.size)"],
            ["(self.id % 5)", "self.memory.n", "(world.totals.n % 7)"],
            [
                "self.velocity = {v} + 0.1 * (sums.pull + sums.best.offset)",
                "self.memory.a = {f} + sums.total",
                "self.memory.n = {i} + sums.count + sums.best.id",
                *(["self.position += {v}", "self.species = {i}"] if wild and seed % 3 else []),
            ],
        )

    @property
    def text(self):
        return "\n".join(self.glsl) + "\n"

    def meaning(self, size, totals):
        """gather and respond, as Python functions."""
        world = SimpleNamespace(size=np.array(size), center=np.array(size) / 2, totals=totals)
        names = functions(self.dimensions) | {"world": world}
        exec("\n".join(self.python), names)
        return names["gather"], names["respond"]

    def line(self, glsl, python, indent):
        self.glsl.append("    " * indent + glsl)
        self.python.append("    " * indent + python)

    def fill(self, pattern, depth):
        glsl, python = pattern if isinstance(pattern, tuple) else (pattern, pattern)
        if self.wild:
            # An index that is out of range is an error if it is a constant.
            glsl = glsl.replace("[{i}", "[level + {i}")
        for kind in "fvqmib":
            for _ in range(glsl.count(f"{{{kind}}}")):
                part = self.expression(kind, depth)
                glsl = glsl.replace(f"{{{kind}}}", part[0], 1)
                python = python.replace(f"{{{kind}}}", part[1], 1)
        return glsl, python

    def expression(self, kind, depth):
        if kind == "b" or (depth > 0 and self.dice.random() < 0.8):
            choices = self.patterns[kind] if depth > 0 else self.patterns[kind][:4]
            return self.fill(self.dice.choice(choices), depth - 1)
        leaf = self.dice.choice(self.leaves[kind])
        if kind == "f" and self.dice.random() < 0.3:
            leaf = self.dice.choice(WILD_NUMBERS) if self.wild else f"({self.dice.uniform(-2, 2):.3f})"
        if kind == "i" and self.wild and self.dice.random() < 0.3:
            leaf = self.dice.choice(WILD_WHOLES)
        return leaf, leaf

    def statement(self, pattern, indent):
        glsl, python = self.fill(pattern, 2)
        self.line(glsl + ";", python, indent)

    def block(self, indent, exits, changes):
        for _ in range(self.dice.randint(1, 3)):
            roll = self.dice.random() if indent < 4 else 1
            if roll < 0.3:
                self.line(*self.fill(("if ({b}) {", "if {b}:"), 2), indent)
                self.block(indent + 1, exits, changes)
                if self.dice.random() < 0.5:
                    self.statement(self.dice.choice(exits), indent + 1)
                self.line("} else {", "else:", indent)
                self.statement(self.dice.choice(changes), indent + 1)
                self.line("}", "", indent)
            elif roll < 0.5 and "break" not in exits:
                heads = ["{ for (int lap = 0; lap < 2; lap++) {", "{ int lap = -1; while (++lap < 2) {"]
                self.line(self.dice.choice(heads), "for lap in range(2):", indent)
                self.leaves["i"].append("lap")
                self.block(indent + 1, [*exits, "break", "continue"], changes)
                self.leaves["i"].pop()
                self.line("} }", "", indent)
            elif roll < 0.6:
                self.switch(indent, changes)
            else:
                self.statement(self.dice.choice(changes), indent)

    def switch(self, indent, changes):
        """The first case falls through to the second."""
        self.line(*self.fill(("switch ({i}) {", "case = {i}"), 1), indent)
        for label, condition in [
            ("case 0:", "if case == 0:"),
            ("case 2:", "if case in (0, 2):"),
            ("break; default:", "else:"),
        ]:
            self.line(label, condition, indent)
            self.statement(self.dice.choice(changes), indent + 1)
        self.line("}", "", indent)

    def function(self, glsl, python, floats, vectors, wholes, effects, result=""):
        self.line(glsl + " {", f"def {python}:", 0)
        self.leaves = {"f": [*floats, "gain"], "v": vectors, "i": [*wholes, "level"]}
        self.leaves |= {"q": ["vec4(gain, 1, -2, 0.5)"], "m": ["mat2(gain, 1, -2, 0.5)"]}
        # The global starts afresh at each call of an entry point.
        self.line("", "cells = [1, 0, -1]" if effects else "", 1)
        changes = ["x = {f}", "x += {f}", "w = {v}", "k = {i}"]
        if effects:
            self.leaves["f"] += ["cells[0]", "cells[level]"]
            changes.append("cells[{i} % 3] += {f}")
        for kind, declared, name in [("f", "float", "x"), ("v", "vec", "w"), ("i", "int", "k")]:
            self.statement((f"{declared} {name} = {{{kind}}}", f"{name} = {{{kind}}}"), 1)
            self.leaves[kind] += 2 * [name]
        self.block(1, [f"return {result}"], [*changes, *effects])
        for last in effects or [f"return {result}"]:
            self.statement(last, 1)
        self.line("}", "", 0)
