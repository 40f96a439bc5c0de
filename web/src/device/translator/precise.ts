// WGSL has no `precise`, and browsers let drivers fuse and reorder float arithmetic. So each precise result
// has its bits ORed with a uniform zero, which no compiler can see through. XOR would not do, as two cancel.

import { type Instruction, type Module, Op } from "./spirv";

const ARITHMETIC = [Op.FAdd, Op.FSub, Op.FMul, Op.VectorTimesScalar];
const DECORATION_BINDING = 33;
const DECORATION_NO_CONTRACTION = 42;
const STORAGE_CLASS_UNIFORM = 2;

/** The zero is the first member of the uniform block at `zeroBinding`. */
export function protectPreciseResults(module: Module, zeroBinding: number): void {
    const isMark = ([op, , decoration]: Instruction) =>
        op === Op.Decorate && decoration === DECORATION_NO_CONTRACTION;
    const preciseIds = new Set(module.declarations.filter(isMark).map(([, id]) => id));
    if (preciseIds.size === 0) return;
    const declarations = (module.declarations = module.declarations.filter((each) => !isMark(each)));
    const block = declarations.find(
        ([op, , decoration, number]) =>
            op === Op.Decorate && decoration === DECORATION_BINDING && number === zeroBinding,
    )?.[1];
    if (block === undefined) throw new Error("the shader has no block of values");

    // SPIR-V forbids declaring a type twice.
    const typeOf = (op: Op, first: number, second: number) => {
        const found = declarations.find((each) => each[0] === op && each[2] === first && each[3] === second);
        if (found) return found[1];
        declarations.push([op, module.nextId, first, second]);
        return module.nextId++;
    };
    const uint = typeOf(Op.TypeInt, 32, 0);
    const uintPointer = typeOf(Op.TypePointer, STORAGE_CLASS_UNIFORM, uint);
    const wordTypes = [uint, ...[2, 3, 4].map((width) => typeOf(Op.TypeVector, uint, width))];
    const widths = new Map(
        declarations.filter(([op]) => op === Op.TypeVector).map(([, id, , width]) => [id, width]),
    );
    const firstMember = module.nextId++;
    declarations.push([Op.Constant, uint, firstMember, 0]);

    const isPrecise = ([op, , id]: Instruction) => ARITHMETIC.includes(op) && preciseIds.has(id);
    const protect = (original: Instruction[]): Instruction[] => {
        // A function's variables must come first in its first block.
        const start =
            original.findLastIndex(([op]) => op === Op.Variable) + 1 ||
            original.findIndex(([op]) => op === Op.Label) + 1;
        const code = original.slice(0, start);
        const emit = (op: Op, type: number, ...operands: number[]) => {
            code.push([op, type, module.nextId, ...operands]);
            return module.nextId++;
        };
        const zero = emit(Op.Load, uint, emit(Op.AccessChain, uintPointer, block, firstMember));
        for (const instruction of original.slice(start)) {
            if (!isPrecise(instruction)) {
                code.push(instruction);
                continue;
            }
            const [op, type, id, ...operands] = instruction;
            const width = widths.get(type) ?? 1;
            const words = wordTypes[width - 1];
            const zeros =
                width === 1 ? zero : emit(Op.CompositeConstruct, words, ...Array<number>(width).fill(zero));
            const bits = emit(
                Op.BitwiseOr,
                words,
                emit(Op.Bitcast, words, emit(op, type, ...operands)),
                zeros,
            );
            code.push([Op.Bitcast, type, id, bits]);
        }
        return code;
    };
    module.functions = module.functions.map((code) => (code.some(isPrecise) ? protect(code) : code));
}
