// SPIR-V as a list of instructions, with the names of those that the passes look at.

const HEADER_WORDS = 5;
const ID_BOUND_WORD = 3;

export enum Op {
    EntryPoint = 15,
    TypeInt = 21,
    TypeVector = 23,
    TypePointer = 32,
    ConstantTrue = 41,
    ConstantFalse = 42,
    Constant = 43,
    Function = 54,
    FunctionEnd = 56,
    FunctionCall = 57,
    Variable = 59,
    Load = 61,
    AccessChain = 65,
    Decorate = 71,
    CompositeConstruct = 80,
    Bitcast = 124,
    FAdd = 129,
    FSub = 131,
    FMul = 133,
    VectorTimesScalar = 142,
    LogicalOr = 166,
    LogicalAnd = 167,
    LogicalNot = 168,
    BitwiseOr = 197,
    Phi = 245,
    LoopMerge = 246,
    SelectionMerge = 247,
    Label = 248,
    Branch = 249,
    BranchConditional = 250,
    Switch = 251,
    Unreachable = 255,
}

export type Instruction = [op: Op, ...operands: number[]];

export interface Module {
    header: number[];
    /** No id is as large as this. */
    nextId: number;
    declarations: Instruction[];
    functions: Instruction[][];
}

/** Splits a list before each instruction of this kind. The first part is what comes before them all. */
export function splitAt(instructions: Instruction[], start: Op): Instruction[][] {
    const parts: Instruction[][] = [[]];
    for (const instruction of instructions) {
        if (instruction[0] === start) parts.push([]);
        parts[parts.length - 1].push(instruction);
    }
    return parts;
}

export function parse(words: Uint32Array): Module {
    const all: Instruction[] = [];
    for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
        all.push([words[at] & 0xffff, ...words.subarray(at + 1, at + (words[at] >>> 16))]);
    }
    const [declarations, ...functions] = splitAt(all, Op.Function);
    return {
        header: [...words.subarray(0, HEADER_WORDS)],
        nextId: words[ID_BOUND_WORD],
        declarations,
        functions,
    };
}

export function serialize({ header, nextId, declarations, functions }: Module): Uint32Array {
    const words = header.with(ID_BOUND_WORD, nextId);
    for (const [op, ...operands] of [declarations, ...functions].flat()) {
        words.push(((operands.length + 1) << 16) | op, ...operands);
    }
    return Uint32Array.from(words);
}
