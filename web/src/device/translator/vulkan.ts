// Rewrites murmur's OpenGL shaders as the Vulkan GLSL that glslang turns into SPIR-V. Each declaration is
// rewritten on its own line, so #if and #line keep their meaning.

import { Texel } from "../graphics";
import type { Binding, Translation } from "./translation";

export type Stage = "compute" | "vertex" | "fragment";

/** The first binding of each stage is the block of single uniforms, and its first member is always zero. */
export const BINDINGS_PER_STAGE = 100;

const TEXELS: Record<string, Texel> = {
    uint: Texel.Uint,
    uvec2: Texel.Uvec2,
    uvec4: Texel.Uvec4,
    vec4: Texel.Vec4,
};
/** Each type's size and alignment in std140. */
const VALUE_TYPES: Record<string, [number, number]> = {
    bool: [4, 4],
    int: [4, 4],
    float: [4, 4],
    vec2: [8, 8],
    vec3: [12, 16],
    vec4: [16, 16],
};

const VALUE = /^uniform (bool|int|float|vec[234]) (\w+)(?:\[(\d+)\])?;/gm;
const VARYING = /^(flat )?(in|out) (\w+) (\w+);/gm;
const BLOCK = /^layout\((?:binding = (\w+), )?(std\d+)\) ([a-z ]*?)(uniform|buffer) (\w+)/gm;
const SAMPLER =
    /^(?:layout\(binding = (\w+)\) )?uniform (u?)sampler(Buffer|2D) (?:\/\* of (\w+) \*\/ )?(\w+);/gm;

/** WGSL has no product of 64 bits, and naga reads findLSB only of a signed integer. */
const MISSING_FUNCTIONS = `
void multiplyWide(uint a, uint b, out uint high, out uint low) {
    uvec4 parts = uvec4(a & 0xFFFFU, a >> 16, a & 0xFFFFU, a >> 16) * uvec2(b & 0xFFFFU, b >> 16).xxyy;
    uint middle = (parts.x >> 16) + (parts.y & 0xFFFFU) + (parts.z & 0xFFFFU);
    high = parts.w + (parts.y >> 16) + (parts.z >> 16) + (middle >> 16);
    low = a * b;
}
#define umulExtended multiplyWide
#define findLSB(bits) findLSB(int(bits))`;

/** WebGPU's depth runs from 0, and its rows from the top. naga turns the picture over, so that rows match. */
const VERTEX_ENDING = `
#undef main
void main() {
    vertexMain();
    gl_Position.z = 0.5 * (gl_Position.z + gl_Position.w);
}`;

function layOutValues(text: string): Pick<Translation, "values" | "valuesSize"> & { members: string } {
    const values: Translation["values"] = [];
    let members = "uint opaqueZero;";
    let end = 4;
    for (const [declaration, type, name, length] of text.matchAll(VALUE)) {
        if (values.some((value) => value.name === name)) continue;
        const [size, alignment] = VALUE_TYPES[type];
        const offset = Math.ceil(end / alignment) * alignment;
        end = offset + size * (length ? Number(length) : 1);
        values.push({ name, offset });
        members += declaration.slice("uniform".length);
    }
    return { values, valuesSize: Math.ceil(end / 16) * 16, members };
}

/** Gives each resource a binding of its own, and appends it to `bindings`. */
function rewriteResources(text: string, stage: number, bindings: Binding[]): string {
    const slotOf = (macro?: string) =>
        macro === undefined
            ? undefined
            : Number(new RegExp(`#define ${macro} (\\d+)`).exec(text)?.[1] ?? macro);
    const bind = (kind: Binding["kind"], name: string, macro?: string, texel = Texel.Uint) => {
        const number = stage * BINDINGS_PER_STAGE + bindings.filter((each) => each.stage === stage).length;
        bindings.push({ kind, name, stage, number, slot: slotOf(macro), texel });
        return number;
    };
    bind("values", "Values");
    bind("sampler", "smoothly");

    const block = (
        _: string,
        macro: string | undefined,
        layout: string,
        words: string,
        use: string,
        name: string,
    ) => {
        const readOnly = words.includes("readonly");
        const kind = use === "uniform" ? "uniforms" : readOnly ? "read-only storage" : "storage";
        return `layout(binding = ${bind(kind, name, macro)}, ${layout}) ${readOnly ? "readonly " : ""}${use} ${name}`;
    };
    const tables = new Set<string>();
    const sampler = (
        _: string,
        macro: string | undefined,
        u: string,
        shape: string,
        of: string | undefined,
        name: string,
    ) => {
        const type = of ?? (u ? "uint" : "vec4");
        const number = bind(shape === "2D" ? "texture" : "table", name, macro, TEXELS[type]);
        if (shape === "2D") return `layout(binding = ${number}) uniform ${u}texture2D ${name};`;
        tables.add(name);
        const rest = { uint: ", 0, 0, 1", uvec2: ", 0, 1" }[type] ?? "";
        return (
            `layout(binding = ${number}, std430) readonly buffer Table${number} { ${type} texels[]; } table${number}x; ` +
            `${u}vec4 fetch_${name}(int index) { return ${u}vec4(table${number}x.texels[index]${rest}); }`
        );
    };
    return text
        .replace(BLOCK, block)
        .replace(SAMPLER, sampler)
        .replace(/texelFetch\((\w+),/g, (call, name: string) => (tables.has(name) ? `fetch_${name}(` : call))
        .replace(/\bsampler2D (\w+)/g, "texture2D $1")
        .replace(/\b(texture|textureLod)\((\w+),/g, "$1(sampler2D($2, smoothly),");
}

/** `sources` are a compute shader, or a vertex and a fragment shader. */
export function toVulkan(sources: string[]): Translation {
    const { members, values, valuesSize } = layOutValues(sources.join("\n"));
    const varyings = [...new Set(Array.from(sources[0].matchAll(VARYING), (match) => match[4]))];
    const bindings: Binding[] = [];
    const stages = sources.map((source, stage) => {
        const isVertex = stage === 0 && sources.length > 1;
        const locate = (declaration: string, _flat: string, direction: string, _type: string, name: string) =>
            `layout(location = ${isVertex || direction === "in" ? varyings.indexOf(name) : 0}) ${declaration}`;
        const body = rewriteResources(source, stage, bindings)
            .replace(/^#(version|pragma).*/gm, "")
            .replace(VALUE, "")
            .replace(VARYING, locate)
            .replace(/\bgl_(Vertex|Instance)ID\b/g, "gl_$1Index");
        const first = stage * BINDINGS_PER_STAGE;
        return [
            "#version 450",
            "#extension GL_EXT_samplerless_texture_functions : require",
            "#define WEBGPU",
            `layout(binding = ${first}, std140) uniform Values { ${members} };`,
            `layout(binding = ${first + 1}) uniform sampler smoothly;`,
            MISSING_FUNCTIONS,
            isVertex ? `#define main vertexMain\n${body}${VERTEX_ENDING}` : body,
        ].join("\n");
    });
    return { stages, bindings, values, valuesSize };
}
