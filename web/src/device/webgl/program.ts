import { type Bindings, BuildError, DeviceProgram, Format, Restorable, ROW_TEXELS, Texel } from "../graphics";
import type { GlBuffer } from "./buffer";
import type { Context } from "./context";
import type { GlTexture } from "./texture";

const GL = WebGL2RenderingContext;

const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
ivec2 placeOfTexel(int index) { return ivec2(uint(index) % ${ROW_TEXELS}U, uint(index) / ${ROW_TEXELS}U); }
vec4 fetchTexel(sampler2D table, int index) { return texelFetch(table, placeOfTexel(index), 0); }
uvec4 fetchTexel(usampler2D table, int index) { return texelFetch(table, placeOfTexel(index), 0); }`;

const BUFFER_TEXTURE = /\b(u?)samplerBuffer (?:\/\*.*?\*\/ )?(\w+);/g;

/** Rewrites GLSL 3.30 as GLSL ES, in which `tables` are 2D textures. */
function toEs(text: string, tables: Set<string>): string {
    return text
        .replace(BUFFER_TEXTURE, "$1sampler2D $2;")
        .replace(/texelFetch\((\w+),/g, (call, name: string) =>
            tables.has(name) ? `fetchTexel(${name},` : call,
        )
        .replace("#version 330", PRELUDE);
}

interface Linked {
    program: WebGLProgram;
    uniforms: { name: string; type: GLenum; location: WebGLUniformLocation | null }[];
    blocks: string[];
}

export class GlProgram extends DeviceProgram {
    private readonly tables: Set<string>;
    private readonly linked: Restorable<Linked>;

    constructor(
        private readonly context: Context,
        private readonly sources: [vertex: string, fragment: string],
    ) {
        super();
        this.tables = new Set(Array.from(sources.join().matchAll(BUFFER_TEXTURE), (match) => match[2]));
        this.linked = new Restorable(context, () => this.link());
        this.linked.get();
    }

    destroy(): void {
        this.context.gl.deleteProgram(this.linked.peek()?.program ?? null);
    }

    /** Makes the program current, with its uniforms and all that it reads. */
    use(bindings: Bindings<GlBuffer, GlTexture, unknown>, blank: (isInteger: boolean) => GlBuffer): void {
        const { gl } = this.context;
        const { program, uniforms, blocks } = this.linked.get();
        gl.useProgram(program);
        blocks.forEach((name, index) => {
            const buffer = bindings.uniforms[this.integer(name)]?.bindAs(GL.UNIFORM_BUFFER);
            gl.bindBufferBase(GL.UNIFORM_BUFFER, index, buffer ?? null);
        });
        // In OpenGL a unit holds both a buffer texture and a 2D one, so here each sampler gets its own.
        let unit = 0;
        for (const { name, type, location } of uniforms) {
            const isInteger = type === GL.UNSIGNED_INT_SAMPLER_2D;
            if (!isInteger && type !== GL.SAMPLER_2D) {
                this.setUniform(name, type, location);
                continue;
            }
            gl.activeTexture(GL.TEXTURE0 + unit);
            gl.uniform1i(location, unit++);
            // WebGL refuses a draw over any stale binding, even one that the shader would not read.
            const table = this.tables.has(name) ? bindings.bufferTextures[this.integer(name)] : undefined;
            const picture = this.tables.has(name) ? undefined : bindings.textures[this.integer(name)];
            if (
                picture &&
                picture !== bindings.target &&
                (picture.shape.format === Format.Rgba32Uint) === isInteger
            ) {
                gl.bindTexture(GL.TEXTURE_2D, picture.texture.get());
            } else {
                (table && (table.texel !== Texel.Vec4) === isInteger
                    ? table
                    : blank(isInteger)
                ).bindAsTexture();
            }
        }
    }

    private setUniform(name: string, type: GLenum, location: WebGLUniformLocation | null): void {
        const { gl } = this.context;
        const value = this.values.get(name);
        if (value === undefined) return;
        if (typeof value === "number") gl.uniform1i(location, value);
        else if (type === GL.FLOAT) gl.uniform1fv(location, value);
        else if (type === GL.FLOAT_VEC2) gl.uniform2fv(location, value);
        else if (type === GL.FLOAT_VEC3) gl.uniform3fv(location, value);
        else gl.uniform4fv(location, value);
    }

    private link(): Linked {
        const { gl } = this.context;
        const linked: Linked = { program: gl.createProgram(), uniforms: [], blocks: [] };
        const { program } = linked;
        const shaders = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].flatMap(
            (stage) => gl.createShader(stage) ?? [],
        );
        shaders.forEach((shader, stage) => {
            gl.shaderSource(shader, toEs(this.sources[stage], this.tables));
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        });
        gl.linkProgram(program);
        if (!gl.getProgramParameter(program, GL.LINK_STATUS) && !gl.isContextLost()) {
            const stage = shaders.findIndex((shader) => !gl.getShaderParameter(shader, GL.COMPILE_STATUS));
            this.error = [BuildError.FirstShader, BuildError.FragmentShader][stage] ?? BuildError.Link;
            this.log =
                (stage < 0 ? gl.getProgramInfoLog(program) : gl.getShaderInfoLog(shaders[stage])) ?? "";
        }
        for (const shader of shaders) gl.deleteShader(shader);

        for (let index = 0; index < gl.getProgramParameter(program, GL.ACTIVE_UNIFORMS); ++index) {
            const info = gl.getActiveUniform(program, index);
            const location = info && gl.getUniformLocation(program, info.name);
            if (location)
                linked.uniforms.push({ name: info.name.replace("[0]", ""), type: info.type, location });
        }
        for (let index = 0; index < gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS); ++index) {
            gl.uniformBlockBinding(program, index, index);
            linked.blocks.push(gl.getActiveUniformBlockName(program, index) ?? "");
        }
        return linked;
    }
}
