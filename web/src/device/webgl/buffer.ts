import { bytesInTexel, type DeviceBuffer, type Readback, Restorable, ROW_TEXELS, Texel } from "../graphics";
import type { Context } from "./context";

const GL = WebGL2RenderingContext;

/** These are in the order of the Texel enum. */
const TEXEL_FORMATS = [
    [GL.R32UI, GL.RED_INTEGER],
    [GL.RG32UI, GL.RG_INTEGER],
    [GL.RGBA32UI, GL.RGBA_INTEGER],
    [GL.RGBA32F, GL.RGBA],
];

/** No shader writes in WebGL, so the bytes stay here. A draw uploads them, in the form that it needs. */
export class GlBuffer implements DeviceBuffer {
    private readonly bytes: Uint8Array<ArrayBuffer>;
    private readonly width: number;
    private readonly rowBytes: number;
    private version = 0;
    /** Nothing from here on has been written. */
    private end = 0;

    private readonly texture: Restorable<{ object: WebGLTexture; version: number }>;
    private readonly buffer: Restorable<{ object: WebGLBuffer; version: number }>;

    constructor(
        private readonly context: Context,
        size: number,
        readonly texel: Texel,
        contents?: Uint8Array,
    ) {
        const { gl } = context;
        this.width = Math.min(Math.ceil(size / bytesInTexel(texel)), ROW_TEXELS);
        this.rowBytes = this.width * bytesInTexel(texel);
        const rows = Math.ceil(size / this.rowBytes);
        this.bytes = new Uint8Array(rows * this.rowBytes);
        if (contents) this.write(0, contents);
        this.buffer = new Restorable(context, () => ({ object: gl.createBuffer(), version: -1 }));
        this.texture = new Restorable(context, () => {
            const object = gl.createTexture();
            gl.bindTexture(GL.TEXTURE_2D, object);
            gl.texStorage2D(GL.TEXTURE_2D, 1, TEXEL_FORMATS[texel][0], this.width, rows);
            gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.NEAREST);
            gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, GL.NEAREST);
            return { object, version: -1 };
        });
    }

    destroy(): void {
        this.context.gl.deleteTexture(this.texture.peek()?.object ?? null);
        this.context.gl.deleteBuffer(this.buffer.peek()?.object ?? null);
    }

    write(offset: number, bytes: Uint8Array): void {
        this.bytes.set(bytes, offset);
        this.end = Math.max(this.end, offset + bytes.length);
        ++this.version;
    }

    discard(): void {
        this.end = 0;
    }

    copyFrom(other: GlBuffer, toOffset: number, bytes: number): void {
        this.write(toOffset, other.bytes.subarray(0, bytes));
    }

    clear(offset: number, bytes: number): void {
        this.write(offset, new Uint8Array(bytes));
    }

    startReadback(start: number, bytes: number): Readback {
        const copy = this.bytes.slice(start, start + bytes);
        return {
            take: (offset, to) => to.set(copy.subarray(offset, offset + to.length)),
            destroy: () => undefined,
        };
    }

    /** Binds it to the active texture unit. */
    bindAsTexture(): void {
        const { gl } = this.context;
        const texture = this.texture.get();
        gl.bindTexture(GL.TEXTURE_2D, texture.object);
        if (texture.version === this.version) return;
        texture.version = this.version;
        const isFloat = this.texel === Texel.Vec4;
        const words = isFloat ? new Float32Array(this.bytes.buffer) : new Uint32Array(this.bytes.buffer);
        const rows = Math.ceil(this.end / this.rowBytes);
        const [, channels] = TEXEL_FORMATS[this.texel];
        gl.texSubImage2D(
            GL.TEXTURE_2D,
            0,
            0,
            0,
            this.width,
            rows,
            channels,
            isFloat ? GL.FLOAT : GL.UNSIGNED_INT,
            words,
        );
    }

    /** WebGL lets a buffer hold indices or uniforms, but not both. */
    bindAs(use: GLenum): WebGLBuffer {
        const { gl } = this.context;
        const buffer = this.buffer.get();
        gl.bindBuffer(use, buffer.object);
        if (buffer.version !== this.version) gl.bufferData(use, this.bytes, GL.DYNAMIC_DRAW);
        buffer.version = this.version;
        return buffer.object;
    }
}
