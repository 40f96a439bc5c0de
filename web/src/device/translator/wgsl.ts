// The last steps of a translation, on the WGSL that naga writes.

import { ROW_TEXELS, Texel } from "../graphics";
import type { Binding } from "./translation";

/** This is WebGPU's default limit for each stage. */
const STORAGE_BUFFERS = 8;

/** naga prints the largest float in a decimal form that Chromium rounds up to infinity. */
const LARGEST_FLOAT = /\b34028235\d{31}f/g;

/** Derivatives follow OpenGL's looser rule, under which a branch may hold one. */
const DIRECTIVES = "diagnostic(off, derivative_uniformity);\n";

function declarationOf(binding: Binding): RegExp {
    return new RegExp(`(@binding\\(${binding.number}\\)\\s*)var(?:<[^>]*>)? (\\w+): [^;]+;`);
}

function isUsed(wgsl: string, binding: Binding): boolean {
    const name = declarationOf(binding).exec(wgsl)?.[2];
    return name !== undefined && (wgsl.match(new RegExp(`\\b${name}\\b`, "g")) ?? []).length > 1;
}

function moveToTexture(wgsl: string, table: Binding): string {
    const name = `table${table.number}x`;
    const type = table.texel === Texel.Vec4 ? "f32" : "u32";
    const channels = [".x", ".xy", "", ""][table.texel];
    const load = `textureLoad(${name}, vec2(u32($1) % ${ROW_TEXELS}u, u32($1) / ${ROW_TEXELS}u), 0)${channels}`;
    return wgsl
        .replace(declarationOf(table), `$1var ${name}: texture_2d<${type}>;`)
        .replace(new RegExp(`${name}\\.texels\\[(\\w+)\\]`, "g"), load);
}

/** Finishes one stage, and returns it with those of its bindings that it uses. */
export function finishWgsl(text: string, declared: Binding[]): { wgsl: string; bindings: Binding[] } {
    let wgsl = DIRECTIVES + text.replace(LARGEST_FLOAT, "0x1.fffffep+127f");
    const bindings = declared.filter((binding) => isUsed(wgsl, binding));
    const tables = bindings.filter(({ kind }) => kind === "table");
    const excess =
        tables.length + bindings.filter(({ kind }) => kind.endsWith("storage")).length - STORAGE_BUFFERS;
    // A texture is copied from its buffer after each change. The maps, which seldom change, are declared first.
    const isWide = (table: Binding) => Number(table.texel === Texel.Uvec4);
    for (const table of tables.sort((a, b) => isWide(a) - isWide(b)).slice(0, Math.max(excess, 0))) {
        wgsl = moveToTexture(wgsl, table);
        table.kind = "table in a texture";
    }
    return { wgsl, bindings };
}
