// WGSL has no `precise`, and browsers let drivers fuse and reorder float arithmetic. So each precise result
// has its bits ORed with a uniform zero, which no compiler can see through. XOR would not do, as two cancel.

const HEADER_WORDS = 5;
const ID_BOUND_WORD = 3;

enum Op {
    TypeInt = 21,
    TypeVector = 23,
    TypePointer = 32,
    Constant = 43,
    Function = 54,
    Load = 61,
    AccessChain = 65,
    Decorate = 71,
    CompositeConstruct = 80,
    Bitcast = 124,
    FAdd = 129,
    FSub = 131,
    FMul = 133,
    VectorTimesScalar = 142,
    BitwiseOr = 197,
}

const ARITHMETIC = [Op.FAdd, Op.FSub, Op.FMul, Op.VectorTimesScalar];
const DECORATION_BINDING = 33;
const DECORATION_NO_CONTRACTION = 42;
const STORAGE_CLASS_UNIFORM = 2;

type Instruction = [op: Op, ...operands: number[]];

function parse(words: Uint32Array): Instruction[] {
    const instructions: Instruction[] = [];
    for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
        instructions.push([words[at] & 0xffff, ...words.subarray(at + 1, at + (words[at] >>> 16))]);
    }
    return instructions;
}

/** The zero is the first member of the uniform block at `zeroBinding`. */
export function protectPreciseResults(spirv: Uint32Array, zeroBinding: number): Uint32Array {
    const all = parse(spirv);
    const decorations = all.filter(([op]) => op === Op.Decorate);
    const marks = new Set(decorations.filter(([, , decoration]) => decoration === DECORATION_NO_CONTRACTION));
    if (marks.size === 0) return spirv;
    const preciseIds = new Set(Array.from(marks, ([, id]) => id));
    const block = decorations.find(
        ([, , kind, number]) => kind === DECORATION_BINDING && number === zeroBinding,
    )?.[1];
    if (block === undefined) throw new Error("the shader has no block of values");

    const firstFunction = all.findIndex(([op]) => op === Op.Function);
    const declarations = all.slice(0, firstFunction).filter((instruction) => !marks.has(instruction));
    let nextId = spirv[ID_BOUND_WORD];
    // SPIR-V forbids declaring a type twice.
    const typeOf = (op: Op, first: number, second: number) => {
        const found = declarations.find((each) => each[0] === op && each[2] === first && each[3] === second);
        if (found) return found[1];
        declarations.push([op, nextId, first, second]);
        return nextId++;
    };
    const uint = typeOf(Op.TypeInt, 32, 0);
    const uintPointer = typeOf(Op.TypePointer, STORAGE_CLASS_UNIFORM, uint);
    const wordTypes = [uint, ...[2, 3, 4].map((width) => typeOf(Op.TypeVector, uint, width))];
    const widths = new Map(
        declarations.filter(([op]) => op === Op.TypeVector).map(([, id, , width]) => [id, width]),
    );
    const firstMember = nextId++;
    declarations.push([Op.Constant, uint, firstMember, 0]);

    const code: Instruction[] = [];
    const emit = (op: Op, type: number, ...operands: number[]) => {
        code.push([op, type, nextId, ...operands]);
        return nextId++;
    };
    for (const instruction of all.slice(firstFunction)) {
        const [op, type, id, ...operands] = instruction;
        if (!ARITHMETIC.includes(op) || !preciseIds.has(id)) {
            code.push(instruction);
            continue;
        }
        const width = widths.get(type) ?? 1;
        const words = wordTypes[width - 1];
        const zero = emit(Op.Load, uint, emit(Op.AccessChain, uintPointer, block, firstMember));
        const zeros =
            width === 1 ? zero : emit(Op.CompositeConstruct, words, ...Array<number>(width).fill(zero));
        const bits = emit(Op.BitwiseOr, words, emit(Op.Bitcast, words, emit(op, type, ...operands)), zeros);
        code.push([Op.Bitcast, type, id, bits]);
    }

    const words = [...declarations, ...code].flatMap(([op, ...rest]) => [
        ((rest.length + 1) << 16) | op,
        ...rest,
    ]);
    const result = Uint32Array.from([...spirv.subarray(0, HEADER_WORDS), ...words]);
    result[ID_BOUND_WORD] = nextId;
    return result;
}
