import {
    Bindings,
    Depth,
    type DrawCall,
    type Facts,
    type Graphics,
    type Rectangle,
    type Resource,
    Texel,
    type TextureShape,
} from "../graphics";
import { GlBuffer } from "./buffer";
import { Context } from "./context";
import { GlProgram } from "./program";
import { GlTexture } from "./texture";

const GL = WebGL2RenderingContext;

/** These are in the order of the Factor enum. */
const FACTORS = [GL.ZERO, GL.ONE, GL.ONE_MINUS_SRC_ALPHA, GL.CONSTANT_ALPHA];

function rendererOf(gl: WebGL2RenderingContext): string {
    const plain = gl.getParameter(GL.RENDERER) as string;
    // Firefox names the adapter there and deprecates the extension, which the others still need.
    const extension = plain.startsWith("WebKit") ? gl.getExtension("WEBGL_debug_renderer_info") : null;
    return extension ? (gl.getParameter(extension.UNMASKED_RENDERER_WEBGL) as string) : plain;
}

/** The device on WebGL2, which draws but does not compute. No call on it has to wait. */
export class WebGl implements Graphics<GlBuffer, GlTexture, GlProgram> {
    readonly facts: Facts;
    readonly life: Context;
    readonly bindings = new Bindings<GlBuffer, GlTexture, GlProgram>();
    private readonly blanks: GlBuffer[];

    constructor(private readonly gl: WebGL2RenderingContext) {
        this.life = new Context(gl);
        this.blanks = [Texel.Vec4, Texel.Uvec4].map(
            (texel) => new GlBuffer(this.life, 16, texel, new Uint8Array(16)),
        );
        const limits = [GL.MAX_TEXTURE_SIZE, GL.MAX_RENDERBUFFER_SIZE].map(
            (name) => gl.getParameter(name) as number,
        );
        this.facts = {
            renderer: rendererOf(gl),
            api: "WebGL2",
            isSoftware: false,
            largestStorageBlock: 0,
            largestPicture: Math.min(...limits),
            storageBlocks: 0,
            // WebGL cannot copy into a multisampled target, which is how the cached backdrop is reused.
            samples: 0,
        };
    }

    flush(): void {
        this.gl.flush();
    }

    placeFence(): Resource {
        return { destroy: () => undefined };
    }

    placeTimestamp(): undefined {
        return undefined;
    }

    createBuffer(bytes: number, texel: Texel, contents?: Uint8Array): GlBuffer {
        return new GlBuffer(this.life, bytes, texel, contents);
    }

    createTexture(shape: TextureShape): GlTexture | undefined {
        const fits = Math.max(shape.width, shape.height) <= this.facts.largestPicture;
        return fits ? new GlTexture(this.life, shape) : undefined;
    }

    createProgram(vertex: string, fragment = ""): GlProgram {
        return new GlProgram(this.life, [vertex, fragment]);
    }

    clearColor(alpha: number): void {
        this.bindTarget();
        this.gl.clearBufferfv(GL.COLOR, 0, [0, 0, 0, alpha]);
    }

    clearDepth(): void {
        this.bindTarget();
        this.gl.clearBufferfv(GL.DEPTH, 0, [1]);
    }

    copyTarget(from: GlTexture, to: GlTexture, color: boolean, depth: boolean): void {
        const parts = (color ? GL.COLOR_BUFFER_BIT : 0) | (depth ? GL.DEPTH_BUFFER_BIT : 0);
        this.blit(from, to, [0, 0, to.shape.width, to.shape.height], parts);
    }

    showTarget(target: GlTexture, area: Rectangle): void {
        this.blit(target, undefined, area, GL.COLOR_BUFFER_BIT);
    }

    dispatch(): void {
        throw new Error("WebGL2 has no compute shaders");
    }

    draw(call: DrawCall<GlBuffer>): void {
        const { gl, bindings } = this;
        const enableIf = (isOn: boolean, capability: GLenum) =>
            isOn ? gl.enable(capability) : gl.disable(capability);
        this.bindTarget();
        bindings.program?.use(bindings, (isInteger) => this.blanks[Number(isInteger)]);
        gl.viewport(...bindings.viewport);
        enableIf(call.blend !== undefined, GL.BLEND);
        if (call.blend) {
            const [source, destination] = [FACTORS[call.blend.source], FACTORS[call.blend.destination]];
            const { keepsAlpha, constant } = call.blend;
            gl.blendFuncSeparate(
                source,
                destination,
                keepsAlpha ? GL.ZERO : source,
                keepsAlpha ? GL.ONE : destination,
            );
            gl.blendColor(0, 0, 0, constant);
        }
        enableIf(call.depth !== Depth.Ignored, GL.DEPTH_TEST);
        gl.depthMask(call.depth !== Depth.Tested);
        enableIf(call.cullsBackFaces, GL.CULL_FACE);
        enableIf(call.scissor !== undefined, GL.SCISSOR_TEST);
        if (call.scissor) gl.scissor(...call.scissor);
        if (call.indices) {
            call.indices.bindAs(GL.ELEMENT_ARRAY_BUFFER);
            gl.drawElementsInstanced(
                GL.TRIANGLES,
                call.vertices,
                GL.UNSIGNED_INT,
                4 * call.firstVertex,
                call.instances,
            );
        } else {
            gl.drawArraysInstanced(GL.TRIANGLES, call.firstVertex, call.vertices, call.instances);
        }
        // These two would also limit clears and copies.
        gl.disable(GL.SCISSOR_TEST);
        gl.depthMask(true);
    }

    readPixels(width: number, height: number, to: () => Uint8Array): void {
        this.bindTarget();
        this.gl.readPixels(0, 0, width, height, GL.RGBA, GL.UNSIGNED_BYTE, to());
    }

    present(): void {
        // The browser shows the canvas once the frame returns.
    }

    private bindTarget(): void {
        this.gl.bindFramebuffer(GL.FRAMEBUFFER, this.bindings.target?.attachments.get().framebuffer ?? null);
    }

    private blit(from: GlTexture, to: GlTexture | undefined, area: Rectangle, parts: GLbitfield): void {
        const { gl } = this;
        const [source, destination] = [from, to].map(
            (target) => target?.attachments.get().framebuffer ?? null,
        );
        gl.bindFramebuffer(GL.READ_FRAMEBUFFER, source);
        gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, destination);
        const [left, bottom, width, height] = area;
        const filter = width === from.shape.width && height === from.shape.height ? GL.NEAREST : GL.LINEAR;
        gl.blitFramebuffer(
            0,
            0,
            from.shape.width,
            from.shape.height,
            left,
            bottom,
            left + width,
            bottom + height,
            parts,
            filter,
        );
    }
}
