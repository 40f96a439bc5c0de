// The TypeScript side of src/device/calls.h, which documents each call. Enums have the same order as there.

export enum Texel {
    Uint,
    Uvec2,
    Uvec4,
    Vec4,
}

export enum Format {
    Rgba8,
    Rgba16,
    Rgba16Float,
    Rgba32Float,
    Rgba32Uint,
    R32Float,
}

export enum BuildError {
    None,
    FirstShader,
    FragmentShader,
    Link,
}

export enum Depth {
    Ignored,
    Tested,
    TestedAndWritten,
}

/** Neither API has buffer textures. Where a 2D texture stands in for one, each row has this many texels. */
export const ROW_TEXELS = 4096;

export function bytesInTexel(texel: Texel): number {
    return [4, 8, 16, 16][texel];
}

export interface Resource {
    /** Anything that can be waited for has this. */
    readonly work?: Work;
    destroy(): void;
}

/** Asynchronous work that can also be polled. Work that fails, as on a lost device, counts as done. */
export class Work {
    isDone = false;
    readonly finished: Promise<void>;

    /** `hurry` is called when the program starts to wait for the work. */
    constructor(
        promise: Promise<unknown>,
        private readonly hurry?: () => void,
    ) {
        const finish = () => {
            this.isDone = true;
        };
        this.finished = promise.then(finish, finish);
    }

    wait(): Promise<void> {
        if (!this.isDone) this.hurry?.();
        return this.finished;
    }
}

export interface Readback extends Resource {
    take(offset: number, to: Uint8Array): void;
}

export interface Timestamp extends Resource {
    readonly milliseconds: number;
}

export interface DeviceBuffer extends Resource {
    write(offset: number, bytes: Uint8Array<ArrayBuffer>): void;
    discard(): void;
    copyFrom(other: this, toOffset: number, bytes: number): void;
    clear(offset: number, bytes: number): void;
    startReadback(offset: number, bytes: number): Readback;
}

export interface TextureShape {
    width: number;
    height: number;
    format: Format;
    /** These are bytes for Rgba8, and floats for the other formats. A target has none. */
    pixels?: Uint8Array<ArrayBuffer> | Float32Array<ArrayBuffer>;
    hasMipmaps?: boolean;
    hasDepth?: boolean;
    samples?: number;
}

export abstract class DeviceProgram implements Resource {
    error = BuildError.None;
    log = "";
    /** The value of each uniform, the unit of each sampler, and the slot of each uniform block, by name. */
    readonly values = new Map<string, number | Float32Array>();

    abstract destroy(): void;

    integer(name: string): number {
        const value = this.values.get(name);
        return typeof value === "number" ? value : 0;
    }
}

export type Rectangle = [left: number, bottom: number, width: number, height: number];

export interface DrawCall<Buffer> {
    vertices: number;
    firstVertex: number;
    instances: number;
    indices?: Buffer;
    command?: Buffer;
    /** The factors are numbered as in calls.h. This is missing if the draw overwrites. */
    blend?: { source: number; destination: number; constant: number; keepsAlpha: boolean };
    depth: Depth;
    cullsBackFaces: boolean;
    scissor?: Rectangle;
}

/** What is bound. A draw or a dispatch reads this, so binding something costs no call to the browser. */
export class Bindings<Buffer, Texture, Program> {
    readonly bufferTextures: (Buffer | undefined)[] = [];
    readonly storage: (Buffer | undefined)[] = [];
    readonly uniforms: (Buffer | undefined)[] = [];
    readonly textures: (Texture | undefined)[] = [];
    /** This is undefined for the screen. */
    target?: Texture;
    viewport: Rectangle = [0, 0, 1, 1];
    program?: Program;

    forget(resource: unknown): void {
        for (const slots of [
            this.bufferTextures,
            this.storage,
            this.uniforms,
            this.textures,
        ] as unknown[][]) {
            slots.forEach((bound, slot) => {
                if (bound === resource) slots[slot] = undefined;
            });
        }
        if (this.target === resource) this.target = undefined;
        if (this.program === resource) this.program = undefined;
    }
}

/** The life of a context, which may be lost and then replaced. */
export interface Life {
    readonly isLost: boolean;
    readonly recoveries: number;
    recover(): boolean;
}

/** A browser's object that is made on first use, and again after each recovery. */
export class Restorable<Value> {
    private value?: Value;
    private recoveries = -1;

    constructor(
        private readonly life: Life,
        private readonly make: () => Value,
    ) {}

    get(): Value {
        if (this.recoveries !== this.life.recoveries) {
            this.value = this.make();
            this.recoveries = this.life.recoveries;
        }
        return this.value as Value;
    }

    /** Returns the object only if it has been made in the present context. */
    peek(): Value | undefined {
        return this.recoveries === this.life.recoveries ? this.value : undefined;
    }
}

export interface Facts {
    renderer: string;
    api: "WebGPU" | "WebGL2";
    isSoftware: boolean;
    largestStorageBlock: number;
    largestPicture: number;
    storageBlocks: number;
    samples: number;
}

/** The create functions return undefined if the device has no room. */
export interface Graphics<
    Buffer extends DeviceBuffer,
    Texture extends Resource,
    Program extends DeviceProgram,
> {
    readonly facts: Facts;
    readonly life: Life;
    readonly bindings: Bindings<Buffer, Texture, Program>;

    flush(): void;
    placeFence(): Resource;
    placeTimestamp(): Timestamp | undefined;
    createBuffer(bytes: number, texel: Texel, contents?: Uint8Array<ArrayBuffer>): Buffer | undefined;
    createTexture(shape: TextureShape): Texture | undefined;
    createProgram(first: string, fragment?: string): Program;
    clearColor(alpha: number): void;
    clearDepth(): void;
    copyTarget(from: Texture, to: Texture, color: boolean, depth: boolean): void;
    showTarget(target: Texture, area: Rectangle): void;
    dispatch(groups: [across: number, down: number] | { buffer: Buffer; offset: number }): void;
    draw(call: DrawCall<Buffer>): void;
    /** Only WebGPU's versions of these two return promises. */
    readPixels(width: number, height: number, to: () => Uint8Array): Promise<void> | void;
    present(): Promise<void> | void;
}
