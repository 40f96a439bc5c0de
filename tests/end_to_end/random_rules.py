"""Draws a rule at random, as GLSL and as Python that means the same in double precision.

A tame rule keeps its numbers near 1 and away from where they have no value. A wild one is only GLSL.
"""

import math
import random
from types import SimpleNamespace

import numpy as np

WILD_NUMBERS = ["0.0", "1.0", "3e38", "1e-37", "1e20", "1e-20", "16777216.0", "2147483648.0", "88.7", "0.5"]
WILD_WHOLES = ["0", "1", "2147483647", "46341", "7"]

# In each pattern, f is a float, v a vector of the world, i an int and b a bool.
TAME = {
    "f": [
        "({f} + {f})", "({f} - {f})", "({f} * sin({f}))", "({f} / (1.5 + cos({f})))", "(-{f})", "abs({f})",
        "sqrt(1.0 + abs({f}))", "inversesqrt(1.0 + abs({f}))", "exp(sin({f}))", "log(0.5 + abs({f}))",
        "pow(1.5 + sin({f}), cos({f}))", "atan({f})", "atan({f}, 0.5 + abs({f}))", "min({f}, {f})",
        "max({f}, {f})", "clamp({f}, -0.5, 0.7)", "mix({f}, {f}, 0.3)", "smoothstep(-1.0, 1.0, {f})",
        "floor({f})", "fract({f})", "mod({f}, 0.7)", "step(0.1, {f})", "length({v})", "distance({v}, {v})",
        "dot({v}, sin({v}))", "float({i})", ("({b} ? {f} : {f})", "choose({b}, {f}, {f})"),
        ("{v}.y", "{v}[1]"), ("{v}[{i} % 2]", "{v}[{i} % 2]"),
    ],
    "v": [
        "({v} + {v})", "({v} - {f})", "({v} * cos({f}))", "sin({v})", "limit({v}, 0.8)", "max({v}, {f})",
        "normalize(abs({v}) + 0.5)", "vec({f})", ("({b} ? {v} : {v})", "choose({b}, {v}, {v})"),
    ],
    "i": ["(({i} + {i}) % 5)", "({i} * {i} % 3)", ("({i} / 2)", "({i} // 2)"), "abs({i} - {i})"],
    "b": [
        ("{f} < {f}", "less({f}, {f})"), ("{f} >= {f}", "(not less({f}, {f}))"), "{i} == {i}", "{i} > {i}",
        ("({b} && {b})", "({b} and {b})"), ("({b} || !({b}))", "({b} or not ({b}))"),
    ],
}  # fmt: skip
WILD = {
    "f": [
        "({f} * {f})", "({f} / {f})", "sqrt({f})", "inversesqrt({f})", "exp({f})", "log({f})",
        "pow({f}, {f})", "atan({f}, {f})", "mod({f}, {f})", "sign({f})", "smoothstep({f}, {f}, {f})",
        "mix({f}, {f}, {f})", "dot({v}, {v})", "random(3)", "gaussian(1)",
        "cross(vec3({f}), vec3({f}, {f}, 1.0)).x",
    ],
    "v": ["({v} * {v})", "({f} / {v})", "normalize({v})", "limit({v}, {f})", "slope({v})", "world.food"],
    "i": ["({i} * {i})", "({i} - {i})", "({i} / {i})", "({i} % {i})", "int({f})", "world.step"],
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
        "choose": lambda wanted, a, b: a if wanted else b,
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
        self.glsl += [
            "struct Memory { float a; int n; };",
            "struct Sums { vec pull; float total; };",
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
            ["sums.pull += {v}", "sums.total -= {f}", "sums.total = sums.total + {f}"],
        )
        self.function(
            "void respond(inout Boid self, Sums sums)",
            "respond(self, sums)",
            ["self.memory.a", "(0.1 * sums.total)"],
            ["self.velocity", "(0.1 * sums.pull)", "((self.position - world.center) / world.size)"],
            ["(self.id % 5)", "self.memory.n"],
            [
                "self.velocity = {v} + 0.1 * sums.pull",
                "self.memory.a = {f} + sums.total",
                "self.memory.n = {i}",
            ],
        )

    @property
    def text(self):
        return "\n".join(self.glsl) + "\n"

    def meaning(self, size):
        """gather and respond, as Python functions."""
        world = SimpleNamespace(size=np.array(size), center=np.array(size) / 2)
        names = functions(self.dimensions) | {"world": world}
        exec("\n".join(self.python), names)
        return names["gather"], names["respond"]

    def line(self, glsl, python, indent):
        self.glsl.append("    " * indent + glsl)
        self.python.append("    " * indent + python)

    def fill(self, pattern, depth):
        glsl, python = pattern if isinstance(pattern, tuple) else (pattern, pattern)
        for kind in "fvib":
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
                self.line("for (int lap = 0; lap < 3; lap++) {", "for lap in range(3):", indent)
                self.leaves["i"].append("lap")
                self.block(indent + 1, [*exits, "break", "continue"], changes)
                self.leaves["i"].pop()
                self.line("}", "", indent)
            else:
                self.statement(self.dice.choice(changes), indent)

    def function(self, glsl, python, floats, vectors, wholes, effects, result=""):
        self.line(glsl + " {", f"def {python}:", 0)
        self.leaves = {"f": [*floats, "gain"], "v": vectors, "i": [*wholes, "level"]}
        for kind, declared, name in [("f", "float", "x"), ("v", "vec", "w"), ("i", "int", "k")]:
            self.statement((f"{declared} {name} = {{{kind}}}", f"{name} = {{{kind}}}"), 1)
            self.leaves[kind] += 2 * [name]
        self.block(1, [f"return {result}"], ["x = {f}", "x += {f}", "w = {v}", "k = {i}", *effects])
        for last in effects or [f"return {result}"]:
            self.statement(last, 1)
        self.line("}", "", 0)
