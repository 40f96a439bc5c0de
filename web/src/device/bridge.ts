// Turns the numbers and pointers of src/device/calls.h into calls on a Graphics.

import {
    type DeviceBuffer,
    type DeviceProgram,
    type DrawCall,
    Format,
    type Graphics,
    type Readback,
    type Rectangle,
    type Resource,
    ROW_TEXELS,
    type TextureShape,
    type Timestamp,
} from "./graphics";

const promiseIntegration = WebAssembly as { Suspending?: new (call: unknown) => WebAssembly.ImportValue };

/** Whether an import can suspend the program while the browser goes on, which waiting for WebGPU needs. */
export const canSuspend = promiseIntegration.Suspending !== undefined;

const decoder = new TextDecoder();

/** The program's memory. It may grow at any time, so no view of it is kept. */
class Memory {
    constructor(private readonly buffer: () => ArrayBuffer) {}

    bytes(pointer: number, length: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.buffer(), pointer, length);
    }

    text(pointer: number): string {
        const rest = new Uint8Array(this.buffer(), pointer);
        return decoder.decode(rest.slice(0, rest.indexOf(0)));
    }

    writeText(text: string, pointer: number, room: number): void {
        const to = this.bytes(pointer, room).fill(0);
        to.set(new TextEncoder().encode(text).subarray(0, room - 1));
    }

    floats(pointer: number, count: number): Float32Array<ArrayBuffer> {
        return new Float32Array(this.bytes(pointer, 4 * count).slice().buffer);
    }

    pixels(pointer: number, count: number, format: Format): TextureShape["pixels"] {
        if (format === Format.Rgba8) return this.bytes(pointer, 4 * count).slice();
        if (format === Format.R32Float) return this.floats(pointer, count);
        const levels = new Uint16Array(this.buffer(), pointer, 4 * count);
        const floats = new Float32Array(levels.length);
        for (let i = 0; i < levels.length; ++i) floats[i] = levels[i] / 0xffff;
        return floats;
    }

    drawCall<Buffer>(pointer: number, bufferOf: (id: number) => Buffer | undefined): DrawCall<Buffer> {
        const words = new DataView(this.buffer(), pointer);
        const word = (index: number) => words.getInt32(4 * index, true);
        const flag = (index: number) => words.getUint8(4 * index) !== 0;
        const blend = {
            source: word(5),
            destination: word(6),
            constant: words.getFloat32(4 * 7, true),
            keepsAlpha: flag(8),
        };
        const overwrites = blend.source === 1 && blend.destination === 0;
        return {
            vertices: word(0),
            firstVertex: word(1),
            instances: word(2),
            indices: bufferOf(word(3)),
            command: bufferOf(word(4)),
            blend: overwrites ? undefined : blend,
            depth: word(9),
            cullsBackFaces: flag(10),
            scissor: word(13) > 0 ? [word(11), word(12), word(13), word(14)] : undefined,
        };
    }
}

/** The program's Object pointers are keys of this table, and 0 is null. */
class Objects {
    private readonly all = new Map<number, Resource>();
    private last = 0;

    add(resource: Resource | undefined): number {
        if (resource === undefined) return 0;
        this.all.set(++this.last, resource);
        return this.last;
    }

    get(id: number): Resource | undefined {
        return this.all.get(id);
    }

    remove(id: number): void {
        this.all.get(id)?.destroy();
        this.all.delete(id);
    }
}

export function importsOf<
    Buffer extends DeviceBuffer,
    Texture extends Resource,
    Program extends DeviceProgram,
>(graphics: Graphics<Buffer, Texture, Program>, heap: () => ArrayBuffer): WebAssembly.ModuleImports {
    const { bindings, facts, life } = graphics;
    const memory = new Memory(heap);
    const objects = new Objects();
    const buffer = (id: number) => objects.get(id) as Buffer;
    const texture = (id: number) => objects.get(id) as Texture;
    const computes = facts.api === "WebGPU";
    const waiting = (call: (...numbers: number[]) => unknown) =>
        computes && promiseIntegration.Suspending ? new promiseIntegration.Suspending(call) : call;
    const setValue = (name: number, value: number | Float32Array) => {
        bindings.program?.values.set(memory.text(name), value);
    };

    return {
        destroy(id: number) {
            bindings.forget(objects.get(id));
            objects.remove(id);
        },
        factOf: (fact: number) =>
            [
                Number(computes),
                Number(facts.isSoftware),
                1,
                facts.largestStorageBlock,
                ROW_TEXELS * facts.largestPicture,
                facts.largestPicture,
                facts.storageBlocks,
                facts.samples,
                life.recoveries,
            ][fact],
        describe(which: number, text: number, room: number) {
            memory.writeText([facts.renderer, facts.api][which], text, room);
        },
        isLost: () => life.isLost,
        recover: () => life.recover(),

        flush: () => graphics.flush(),
        placeFence: () => objects.add(graphics.placeFence()),
        isDone: (id: number) => objects.get(id)?.work?.isDone ?? true,
        waitFor: waiting((id) => objects.get(id)?.work?.wait()),
        placeTimestamp: () => objects.add(graphics.placeTimestamp()),
        millisecondsBetween(earlier: number, later: number) {
            const [start, end] = [earlier, later].map((id) => (objects.get(id) as Timestamp).milliseconds);
            return end > start ? end - start : 0;
        },

        createBuffer(bytes: number, texel: number, contents: number) {
            const kept = contents === 0 ? undefined : memory.bytes(contents, bytes).slice();
            return objects.add(graphics.createBuffer(bytes >>> 0, texel, kept));
        },
        writeBuffer: (id: number, offset: number, from: number, bytes: number) =>
            buffer(id).write(offset, memory.bytes(from, bytes)),
        discardBuffer: (id: number) => buffer(id).discard(),
        copyBuffer: (from: number, to: number, toOffset: number, bytes: number) =>
            buffer(to).copyFrom(buffer(from), toOffset, bytes),
        clearBuffer: (id: number, offset: number, bytes: number) => buffer(id).clear(offset, bytes),
        bindBuffer(id: number, use: number, slot: number) {
            [bindings.bufferTextures, bindings.storage, bindings.uniforms][use][slot] = buffer(id);
        },
        startReadback: (id: number, offset: number, bytes: number) =>
            objects.add(buffer(id).startReadback(offset, bytes)),
        takeReadback: (id: number, offset: number, to: number, bytes: number) =>
            (objects.get(id) as Readback).take(offset, memory.bytes(to, bytes)),

        createTexture(width: number, height: number, format: Format, from: number, mipmaps: number) {
            const pixels = memory.pixels(from, width * height, format);
            return objects.add(
                graphics.createTexture({ width, height, format, pixels, hasMipmaps: mipmaps !== 0 }),
            );
        },
        createTarget: (width: number, height: number, format: Format, depth: number, samples: number) =>
            objects.add(graphics.createTexture({ width, height, format, hasDepth: depth !== 0, samples })),
        bindTexture(id: number, unit: number) {
            bindings.textures[unit] = texture(id);
        },
        bindTarget(id: number) {
            bindings.target = texture(id);
        },
        setViewport(...area: Rectangle) {
            bindings.viewport = area;
        },
        clearColor: (alpha: number) => graphics.clearColor(alpha),
        clearDepth: () => graphics.clearDepth(),
        copyTarget: (from: number, to: number, color: number, depth: number) =>
            graphics.copyTarget(texture(from), texture(to), color !== 0, depth !== 0),
        showTarget(id: number, ...area: Rectangle) {
            bindings.target = undefined;
            graphics.showTarget(texture(id), area);
        },
        readPixels: waiting((width, height, _bits, to) =>
            graphics.readPixels(width, height, () => memory.bytes(to, 4 * width * height)),
        ),
        present: waiting(() => graphics.present()),

        createProgram: (first: number, fragment: number) =>
            objects.add(
                graphics.createProgram(
                    memory.text(first),
                    fragment === 0 ? undefined : memory.text(fragment),
                ),
            ),
        buildErrorOf(id: number, log: number, room: number) {
            const program = objects.get(id) as Program;
            memory.writeText(program.log, log, room);
            return program.error;
        },
        useProgram(id: number) {
            bindings.program = objects.get(id) as Program;
        },
        setInteger: setValue,
        setFloats: (name: number, values: number, width: number, count: number) =>
            setValue(name, memory.floats(values, width * count)),
        setUniformBlock: setValue,

        dispatchGroups: (_label: number, across: number, down: number) => graphics.dispatch([across, down]),
        dispatchIndirect: (_label: number, id: number, offset: number) =>
            graphics.dispatch({ buffer: buffer(id), offset }),
        // WebGPU orders its work by itself.
        barrier: () => undefined,
        drawTriangles: (call: number) => graphics.draw(memory.drawCall(call, buffer)),
    };
}
