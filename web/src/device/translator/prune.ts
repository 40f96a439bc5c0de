// A kernel holds every feature behind a constant condition, and leaves a native driver to drop those that are
// off. A browser's several compilers would each spend seconds on them, so they are dropped here.

import { type Instruction, type Module, Op, splitAt } from "./spirv";

type Truths = Map<number, boolean>;

/** Notes the result of a logical instruction, if the known truths decide it. */
function evaluate([op, , id, ...operands]: Instruction, truths: Truths): void {
    const values = operands
        .filter((_, index) => op !== Op.Phi || index % 2 === 0)
        .map((each) => truths.get(each));
    const all = (value: boolean) => values.every((each) => each === value);
    for (const value of [false, true]) {
        const decides =
            (op === Op.LogicalNot && all(!value)) ||
            (op === Op.Phi && all(value)) ||
            (op === Op.LogicalAnd && (value ? all(true) : values.includes(false))) ||
            (op === Op.LogicalOr && (value ? values.includes(true) : all(false)));
        if (decides) truths.set(id, value);
    }
}

function targetsOf([op, ...operands]: Instruction): number[] {
    if (op === Op.Branch) return operands;
    if (op === Op.BranchConditional) return operands.slice(1, 3);
    return op === Op.Switch ? operands.filter((_, index) => index % 2 === 1) : [];
}

/** glslang writes each block after those that lead to it, but for loops, so one pass in order is enough. */
function pruneBlocks(code: Instruction[], truths: Truths): Instruction[] {
    const [kept, ...blocks] = splitAt(code.slice(0, -1), Op.Label);
    const comesFrom = new Map<number, number[]>([[blocks[0][0][1], []]]);
    // A selection or a loop must keep the blocks that it names, even if nothing reaches them.
    const stubs = new Map<number, Instruction>();
    for (const block of blocks) {
        const label = block[0][1];
        const sources = comesFrom.get(label);
        if (!sources) {
            const stub = stubs.get(label);
            if (stub) kept.push(block[0], stub);
            continue;
        }
        for (const instruction of block) {
            for (let pair = instruction.length - 2; instruction[0] === Op.Phi && pair >= 3; pair -= 2) {
                if (!sources.includes(instruction[pair + 1])) instruction.splice(pair, 2);
            }
            evaluate(instruction, truths);
        }
        const [[mergeOp, merge, continuing], [branchOp, condition, ifTrue, ifFalse]] = block.slice(-2);
        if (mergeOp === Op.SelectionMerge && branchOp === Op.BranchConditional && truths.has(condition)) {
            block.splice(-2, 2, [Op.Branch, truths.get(condition) ? ifTrue : ifFalse]);
        } else if (mergeOp === Op.SelectionMerge || mergeOp === Op.LoopMerge) {
            stubs.set(merge, [Op.Unreachable]);
            if (mergeOp === Op.LoopMerge) stubs.set(continuing, [Op.Branch, label]);
        }
        for (const target of targetsOf(block[block.length - 1])) {
            comesFrom.set(target, [...(comesFrom.get(target) ?? []), label]);
        }
        kept.push(...block);
    }
    return [...kept, [Op.FunctionEnd]];
}

/** Drops the branches that constants rule out, and then the functions that nothing calls. */
export function prune(module: Module): void {
    const truths: Truths = new Map();
    const live = new Map<number, Instruction[]>();
    const byId = new Map(module.functions.map((code) => [code[0][2], code]));
    const visit = (id: number) => {
        const code = byId.get(id);
        if (!code || live.has(id)) return;
        const pruned = pruneBlocks(code, truths);
        live.set(id, pruned);
        for (const [op, , , callee] of pruned) if (op === Op.FunctionCall) visit(callee);
    };
    for (const [op, , id] of module.declarations) {
        if (op === Op.ConstantTrue || op === Op.ConstantFalse) truths.set(id, op === Op.ConstantTrue);
    }
    for (const [op, , id] of module.declarations) if (op === Op.EntryPoint) visit(id);
    module.functions = [...byId.keys()].map((id) => live.get(id)).filter((code) => code !== undefined);
}
