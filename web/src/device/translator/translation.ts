import type { Texel } from "../graphics";

/** One binding of one stage. A table is what GLSL declares as a buffer texture. */
export interface Binding {
    kind:
        | "values"
        | "uniforms"
        | "storage"
        | "read-only storage"
        | "table"
        | "table in a texture"
        | "texture"
        | "sampler";
    name: string;
    stage: number;
    number: number;
    /** OpenGL's unit or binding point. If it is missing, the program sets it by name. */
    slot?: number;
    texel: Texel;
}

/** A program in WGSL. */
export interface Translation {
    /** A compute shader, or a vertex and a fragment shader. */
    stages: string[];
    bindings: Binding[];
    /** The uniforms that GLSL declares singly, which WGSL needs in one block. */
    values: { name: string; offset: number }[];
    valuesSize: number;
}

export type Outcome = Translation | { stage: number; log: string };
