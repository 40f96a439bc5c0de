"""Finds the loops in the machine code that Mesa's AMD driver makes of a shader.

The driver's listing leaves out where its branches go, so the LLVM IR that it also prints is compiled again by
the same version of LLVM, whose listing names each block's loop.
"""

import re
import subprocess
from dataclasses import dataclass, field

COMPILE = "clang-19 -target amdgcn-- -mcpu=gfx1030 -mwavefrontsize64 -nogpulib -w -O2 -S -x ir - -o -"
INSTRUCTION = re.compile(r"^\t[a-z]\w+.*", re.MULTILINE)
# Only a rare report, such as of a crowd, stores to a fixed address.
RARE = re.compile(r"buffer_store_dword\w* v\S+ off,")


@dataclass
class Loop:
    """A loop, or a whole kernel. Its instructions exclude those of the loops inside it."""

    instructions: int = 0
    inner: list["Loop"] = field(default_factory=list)

    def nest(self) -> list["Loop"]:
        """Returns this loop and all inside it, in the order of the code, outer ones first."""
        return [self, *(loop for child in self.inner for loop in child.nest())]


def loops_of(log: str) -> Loop:
    """Reads what AMD_DEBUG=cs,llvm,asm printed for one shader."""
    module = re.search(r"; ModuleID.*?(?=\n(Shader Stats|SHADER KEY))", log, re.DOTALL)
    if module is None:
        raise SystemExit("the driver printed no LLVM IR")
    command = [*COMPILE.split(), "-Xclang", "-disable-llvm-passes"]
    listing = subprocess.run(command, input=module[0], text=True, check=True, stdout=subprocess.PIPE).stdout
    ours = len(INSTRUCTION.findall(listing))
    theirs = len(INSTRUCTION.findall(log.partition("disassembly:")[2].partition("*** SHADER STATS")[0]))
    # The two sometimes word a branch differently.
    if abs(ours - theirs) > 0.02 * theirs:
        raise SystemExit(f"clang made {ours} instructions of a shader, but the driver made {theirs}")

    loops = {"": Loop()}
    for block in re.split(r"^(?=\.LBB|; %bb)", listing, flags=re.MULTILINE):
        if "Loop Header" in block:
            name = block[2:].partition(":")[0]
            parent = ["", *re.findall(r"Parent Loop (\w+)", block)][-1]
            loops.setdefault(parent, Loop()).inner.append(loops.setdefault(name, Loop()))
        else:
            name = ["", *re.findall(r"in Loop: Header=(\w+)", block)][-1]
        if not RARE.search(block):
            loops.setdefault(name, Loop()).instructions += len(INSTRUCTION.findall(block))
    return loops[""]
