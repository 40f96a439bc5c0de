// Loads the WebAssembly program and calls its exports. src/web/boundary.h is the other side.

import createEngine, { type Files } from "murmur-engine";

export type { Files };
export type Argument = number | boolean | string | Uint8Array;
export type Answer = undefined | boolean | number | string | Uint8Array<ArrayBuffer>;

/** An error that the C++ threw. The program is still usable. */
export class ProgramError extends Error {
    constructor(
        message: string,
        /** Whether the input was at fault, which is exit code 2 on the command line. */
        readonly isInputError: boolean,
        /** The scene key at fault, such as "flock.count", or "" if there is none. */
        readonly key: string,
    ) {
        super(message);
    }
}

export interface Program {
    /**
     * Calls an export, and resolves with what its `answer` returned. Calls run one at a time and in order, because
     * one may be suspended while it waits for the GPU. If none is running, this one starts before `call` returns.
     * It rejects with a ProgramError if the C++ throws. Any other error means that the program has crashed, and
     * every later call rejects with it too.
     */
    call<Result extends Answer = undefined>(name: string, ...args: Argument[]): Promise<Result>;
    /** The program's memory. It is replaced when it grows, so do not keep it or a view of it. */
    memory(): ArrayBuffer;
    /** Decodes UTF-8 from the program's memory. Without `size`, the text ends at a zero byte. */
    text(pointer: number, size?: number): string;
    /** Copies bytes out of the program's memory. */
    bytes(pointer: number, size: number): Uint8Array<ArrayBuffer>;
    /** The files that the C++ sees. */
    readonly files: Files;
}

type Export = (...args: number[]) => unknown;

interface Exports {
    memory: WebAssembly.Memory;
    malloc: (size: number) => number;
    free: (pointer: number) => void;
    [name: string]: unknown;
}

/** Only the newest browsers can suspend WebAssembly (JSPI). */
const { promising } = WebAssembly as { promising?: (plain: Export) => Export };

/** The size of an `Argument` in C++: a pointer and a length. */
const ARGUMENT_HEADER_BYTES = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

class LoadedProgram implements Program {
    files!: Files;
    exports!: Exports;
    private readonly callable = new Map<string, Export>();
    private lastCall: Promise<unknown> = Promise.resolve();
    private unfinishedCalls = 0;
    private answer: Answer | ProgramError;
    private crash?: Error;

    /** What `answer` in boundary.h calls. */
    readonly replies = {
        flag: (flag: number) => void (this.answer = flag !== 0),
        number: (number: number) => void (this.answer = number),
        text: (pointer: number, size: number) => void (this.answer = this.text(pointer, size)),
        bytes: (pointer: number, size: number) => void (this.answer = this.bytes(pointer, size)),
        error: (message: number, isInputError: number, key: number) =>
            void (this.answer = new ProgramError(this.text(message), isInputError !== 0, this.text(key))),
    };

    memory(): ArrayBuffer {
        return this.exports.memory.buffer;
    }

    text(pointer: number, size?: number): string {
        const rest = new Uint8Array(this.memory(), pointer, size);
        return decoder.decode(size === undefined ? rest.subarray(0, rest.indexOf(0)) : rest);
    }

    bytes(pointer: number, size: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.memory(), pointer, size).slice();
    }

    async call<Result extends Answer = undefined>(name: string, ...args: Argument[]): Promise<Result> {
        // The queue is updated first, because the export may call an import that makes another call.
        const earlier = this.lastCall;
        let finish!: () => void;
        this.lastCall = new Promise<void>((resolve) => (finish = resolve));
        try {
            if (this.unfinishedCalls++ > 0) await earlier;
            return (await this.callNow(name, args)) as Result;
        } finally {
            this.unfinishedCalls--;
            finish();
        }
    }

    private async callNow(name: string, args: Argument[]): Promise<Answer> {
        if (this.crash) throw this.crash;
        const callable = this.findExport(name);
        const copies: number[] = [];
        try {
            const numbers = args.map((argument) => {
                if (typeof argument === "number" || typeof argument === "boolean") return Number(argument);
                const copy = this.copyIn(typeof argument === "string" ? encoder.encode(argument) : argument);
                copies.push(copy);
                return copy;
            });
            await this.enter(callable, numbers);
        } finally {
            if (!this.crash) for (const copy of copies) this.exports.free(copy);
        }
        const answer = this.answer;
        this.answer = undefined;
        if (answer instanceof ProgramError) throw answer;
        return answer;
    }

    private async enter(callable: Export, numbers: number[]): Promise<void> {
        try {
            await callable(...numbers);
        } catch (error) {
            // A trap, or an exception from an import, leaves the C++ half way through its work.
            this.crash =
                error instanceof Error ? error : new Error("The program has crashed.", { cause: error });
            throw this.crash;
        }
    }

    private findExport(name: string): Export {
        let callable = this.callable.get(name);
        if (!callable) {
            const plain = this.exports[name] as Export | undefined;
            if (typeof plain !== "function") throw new TypeError(`The program has no export called ${name}.`);
            callable = promising ? promising(plain) : plain;
            this.callable.set(name, callable);
        }
        return callable;
    }

    /** Returns the address of a new `Argument`, which is followed by its bytes. */
    private copyIn(bytes: Uint8Array): number {
        const header = this.exports.malloc(ARGUMENT_HEADER_BYTES + bytes.length);
        if (header === 0) throw new ProgramError("there is not enough memory for that", false, "");
        const data = header + ARGUMENT_HEADER_BYTES;
        new Uint32Array(this.memory(), header, 2).set([data, bytes.length]);
        new Uint8Array(this.memory()).set(bytes, data);
        return header;
    }
}

/** Compiles murmur.wasm while it arrives. */
async function download(onProgress: (fraction: number) => void): Promise<WebAssembly.Module> {
    // The version keeps a cached program from meeting a newer page.
    const response = await fetch(new URL(`murmur.wasm?${WASM_VERSION}`, import.meta.url));
    if (!response.ok || !response.body)
        throw new Error(`murmur.wasm could not be loaded (${response.status}).`);
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
            // Content-Length will not do for the total, as it counts compressed bytes.
            received += chunk.length;
            onProgress(Math.min(1, received / WASM_BYTES));
            stream.enqueue(chunk);
        },
    });
    // Browsers insist on this type, which not every server knows.
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/**
 * Downloads and starts the program. `importsOf` gives the functions that the C++ declares with MURMUR_IMPORT, by
 * module. It is asked once the download is done, and may keep the program for its functions to use later.
 */
export async function loadProgram(
    importsOf: (program: Program) => WebAssembly.Imports | Promise<WebAssembly.Imports>,
    onProgress: (fraction: number) => void,
): Promise<Program> {
    const program = new LoadedProgram();
    const module = await download(onProgress);
    const imports = { ...(await importsOf(program)), reply: program.replies };
    const engine = await new Promise<{ FS: Files }>((resolve, reject) => {
        createEngine({
            instantiateWasm(system, receive) {
                WebAssembly.instantiate(module, { ...system, ...imports })
                    .then((instance) => {
                        program.exports = instance.exports as Exports;
                        receive(instance);
                    })
                    .catch(reject);
            },
            print: (line) => console.log(line),
            printErr: (line) => console.warn(line),
        }).then(resolve, reject);
    });
    program.files = engine.FS;
    return program;
}
