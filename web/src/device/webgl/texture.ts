import { Format, type Resource, Restorable, type TextureShape } from "../graphics";
import type { Context } from "./context";

const GL = WebGL2RenderingContext;

function storageOf({ format, pixels }: TextureShape, hasFullFloats: boolean): GLenum {
    if (format === Format.Rgba8) return GL.RGBA8;
    if (format === Format.Rgba32Uint) return GL.RGBA32UI;
    if (format === Format.R32Float) return hasFullFloats ? GL.R32F : GL.R16F;
    const wantsFullFloats = format === Format.Rgba32Float || pixels !== undefined;
    return wantsFullFloats && hasFullFloats ? GL.RGBA32F : GL.RGBA16F;
}

/** A texture or a target. */
export class GlTexture implements Resource {
    readonly texture: Restorable<WebGLTexture>;
    readonly attachments: Restorable<{ framebuffer: WebGLFramebuffer; depth: WebGLRenderbuffer | null }>;

    constructor(
        private readonly context: Context,
        readonly shape: TextureShape,
    ) {
        this.texture = new Restorable(context, () => this.makeTexture());
        this.attachments = new Restorable(context, () => this.makeFramebuffer());
    }

    destroy(): void {
        const { gl } = this.context;
        gl.deleteFramebuffer(this.attachments.peek()?.framebuffer ?? null);
        gl.deleteRenderbuffer(this.attachments.peek()?.depth ?? null);
        gl.deleteTexture(this.texture.peek() ?? null);
    }

    private makeTexture(): WebGLTexture {
        const { gl } = this.context;
        const { width, height, format, pixels, hasMipmaps } = this.shape;
        const texture = gl.createTexture();
        gl.bindTexture(GL.TEXTURE_2D, texture);
        const levels = hasMipmaps ? 32 - Math.clz32(Math.max(width, height)) : 1;
        gl.texStorage2D(
            GL.TEXTURE_2D,
            levels,
            storageOf(this.shape, this.context.hasFullFloats.get()),
            width,
            height,
        );
        if (pixels) {
            const channels = format === Format.R32Float ? GL.RED : GL.RGBA;
            const type = format === Format.Rgba8 ? GL.UNSIGNED_BYTE : GL.FLOAT;
            gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, width, height, channels, type, pixels);
        }
        if (hasMipmaps) gl.generateMipmap(GL.TEXTURE_2D);
        const filter = format === Format.Rgba32Uint ? GL.NEAREST : GL.LINEAR;
        gl.texParameteri(
            GL.TEXTURE_2D,
            GL.TEXTURE_MIN_FILTER,
            hasMipmaps ? GL.LINEAR_MIPMAP_NEAREST : filter,
        );
        gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, filter);
        gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
        gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
        return texture;
    }

    private makeFramebuffer() {
        const { gl } = this.context;
        const framebuffer = gl.createFramebuffer();
        gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
        gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, this.texture.get(), 0);
        const depth = this.shape.hasDepth ? gl.createRenderbuffer() : null;
        if (depth) {
            gl.bindRenderbuffer(GL.RENDERBUFFER, depth);
            gl.renderbufferStorage(
                GL.RENDERBUFFER,
                GL.DEPTH_COMPONENT24,
                this.shape.width,
                this.shape.height,
            );
            gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.DEPTH_ATTACHMENT, GL.RENDERBUFFER, depth);
        }
        return { framebuffer, depth };
    }
}
