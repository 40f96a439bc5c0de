import { Restorable, type Timestamp, type Work } from "../graphics";
import { GpuReadback } from "./buffer";
import type { Context } from "./context";

const BYTES = BigUint64Array.BYTES_PER_ELEMENT;

/** Reads the GPU's clock between passes. */
export class Clock {
    private readonly parts: Restorable<{ querySet: GPUQuerySet; resolved: GPUBuffer }>;

    constructor(private readonly context: Context) {
        this.parts = new Restorable(context, () => ({
            querySet: context.device.createQuerySet({ type: "timestamp", count: 1 }),
            resolved: context.device.createBuffer({
                size: BYTES,
                usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
            }),
        }));
    }

    place(): Timestamp | undefined {
        if (!this.context.device.features.has("timestamp-query")) return undefined;
        const { querySet, resolved } = this.parts.get();
        const readback = new GpuReadback(this.context, BYTES, (commands, to) => {
            commands.beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: 0 } }).end();
            commands.resolveQuerySet(querySet, 0, 1, resolved, 0);
            commands.copyBufferToBuffer(resolved, 0, to, 0, BYTES);
        });
        return new GpuTimestamp(readback);
    }
}

class GpuTimestamp implements Timestamp {
    readonly work: Work;

    constructor(private readonly readback: GpuReadback) {
        this.work = readback.work;
    }

    /** This is NaN if the device was lost first. */
    get milliseconds(): number {
        const nanoseconds = new BigUint64Array(1);
        this.readback.take(0, new Uint8Array(nanoseconds.buffer));
        return nanoseconds[0] === 0n ? NaN : Number(nanoseconds[0]) / 1e6;
    }

    destroy(): void {
        this.readback.destroy();
    }
}
