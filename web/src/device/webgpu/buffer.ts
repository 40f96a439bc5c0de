import {
    bytesInTexel,
    type DeviceBuffer,
    type Readback,
    Restorable,
    ROW_TEXELS,
    type Texel,
    type Work,
} from "../graphics";
import type { Context } from "./context";

/** These are in the order of the Texel enum. */
const TEXEL_FORMATS: GPUTextureFormat[] = ["r32uint", "rg32uint", "rgba32uint", "rgba32float"];

/** A buffer that commands copy into, and that is then mapped. */
export class GpuReadback implements Readback {
    readonly work: Work;
    private readonly buffer: GPUBuffer;
    private mapped?: Uint8Array;

    constructor(context: Context, size: number, fill: (commands: GPUCommandEncoder, to: GPUBuffer) => void) {
        this.buffer = context.device.createBuffer({
            size,
            usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
        });
        fill(context.commands(), this.buffer);
        const submitted = new Promise<void>((resolve) => context.whenSubmitted(resolve));
        const map = async () => {
            await submitted;
            await context.settle(this.buffer.mapAsync(GPUMapMode.READ));
            if (this.buffer.mapState === "mapped") this.mapped = new Uint8Array(this.buffer.getMappedRange());
        };
        this.work = context.workUntil(map());
    }

    destroy(): void {
        // Destroying it while it is being mapped would look like a failure of the device.
        void this.work.finished.then(() => this.buffer.destroy());
    }

    take(offset: number, to: Uint8Array): void {
        // Losing the device empties the mapping.
        if (this.mapped?.length) to.set(this.mapped.subarray(offset, offset + to.length));
    }
}

export class GpuBuffer implements DeviceBuffer {
    private readonly size: number;
    private version = 0;
    private usedInSubmission = -1;
    private readonly buffer: Restorable<GPUBuffer>;
    private readonly duplicate: Restorable<{ buffer: GPUBuffer; version: number }>;
    private readonly mirror: Restorable<{ texture: GPUTexture; view: GPUTextureView; version: number }>;

    constructor(
        private readonly context: Context,
        bytes: number,
        readonly texel: Texel,
        contents?: Uint8Array<ArrayBuffer>,
    ) {
        const size = (this.size = Math.ceil(bytes / 16) * 16);
        const { STORAGE, UNIFORM, INDEX, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
        const create = () =>
            context.device.createBuffer({
                size,
                usage: STORAGE | UNIFORM | INDEX | INDIRECT | COPY_SRC | COPY_DST,
            });
        this.buffer = new Restorable(context, () => {
            const buffer = create();
            if (contents) context.device.queue.writeBuffer(buffer, 0, contents);
            return buffer;
        });
        this.duplicate = new Restorable(context, () => ({ buffer: create(), version: -1 }));
        this.mirror = new Restorable(context, () => {
            const texels = size / bytesInTexel(texel);
            const texture = context.device.createTexture({
                size: [Math.min(texels, ROW_TEXELS), Math.ceil(texels / ROW_TEXELS)],
                format: TEXEL_FORMATS[texel],
                usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
            });
            return { texture, view: texture.createView(), version: -1 };
        });
    }

    destroy(): void {
        for (const object of [
            this.buffer.peek(),
            this.duplicate.peek()?.buffer,
            this.mirror.peek()?.texture,
        ]) {
            this.context.retire(object);
        }
    }

    /** Returns the buffer for a command that is about to be recorded. */
    forReading(): GPUBuffer {
        this.usedInSubmission = this.context.submission;
        return this.buffer.get();
    }

    forWriting(): GPUBuffer {
        ++this.version;
        return this.forReading();
    }

    /** Returns a copy, because a dispatch may not read a buffer in one way while it writes it in another. */
    asDuplicate(): GPUBuffer {
        const duplicate = this.duplicate.get();
        if (duplicate.version !== this.version) {
            this.context.commands().copyBufferToBuffer(this.forReading(), 0, duplicate.buffer, 0, this.size);
        }
        duplicate.version = this.version;
        return duplicate.buffer;
    }

    /** Returns a copy in a texture, for a shader that has run out of storage bindings. */
    asTexture(): GPUTextureView {
        const mirror = this.mirror.get();
        if (mirror.version === this.version) return mirror.view;
        mirror.version = this.version;
        const texels = this.size / bytesInTexel(this.texel);
        const bytesPerRow = ROW_TEXELS * bytesInTexel(this.texel);
        const copy = (row: number, width: number, height: number) => {
            if (width === 0 || height === 0) return;
            const from = { buffer: this.forReading(), offset: row * bytesPerRow, bytesPerRow };
            this.context
                .commands()
                .copyBufferToTexture(from, { texture: mirror.texture, origin: [0, row] }, [width, height]);
        };
        const fullRows = Math.floor(texels / ROW_TEXELS);
        copy(0, ROW_TEXELS, fullRows);
        copy(fullRows, texels % ROW_TEXELS, 1);
        return mirror.view;
    }

    write(offset: number, bytes: Uint8Array<ArrayBuffer>): void {
        // The queue would write it ahead of the commands that have not been submitted.
        if (this.usedInSubmission === this.context.submission) this.context.submit();
        ++this.version;
        this.context.device.queue.writeBuffer(this.buffer.get(), offset, bytes);
    }

    discard(): void {
        // A write never waits in WebGPU.
    }

    copyFrom(other: GpuBuffer, toOffset: number, bytes: number): void {
        this.context.commands().copyBufferToBuffer(other.forReading(), 0, this.forWriting(), toOffset, bytes);
    }

    clear(offset: number, bytes: number): void {
        this.context.commands().clearBuffer(this.forWriting(), offset, bytes);
    }

    startReadback(offset: number, bytes: number): Readback {
        return new GpuReadback(this.context, bytes, (commands, to) =>
            commands.copyBufferToBuffer(this.forReading(), offset, to, 0, bytes),
        );
    }
}
