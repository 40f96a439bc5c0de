// `window.murmur.run`, which is `murmur run --json` in a page. src/web/run.cpp is the other side.

import type { Program } from "./program";

/** A built-in scene's name, or the contents of a file. */
export type Source = string | { toml: string } | { glsl: string } | { flock: Uint8Array };
export type Value = number | boolean | string | (number | string)[];

/** Each option is the flag of that name. */
export interface RunOptions {
    steps?: number;
    backend?: "auto" | "gpu" | "cpu" | "reference";
    set?: Record<string, Value>;
    seed?: number;
    count?: number;
    /** Adds `flock` to the result, with the bytes of a snapshot of the last step. */
    save?: boolean;
}

export interface RunResult {
    step: number;
    count: number;
    backend: string;
    hash: string;
    exact: boolean;
    ms_per_step: number;
    flock?: Uint8Array;
    [field: string]: unknown;
}

const OPTIONS = ["steps", "backend", "set", "seed", "count", "save"];
const SHORTEST_SLICE_MILLISECONDS = 12;
const LONGEST_SLICE_MILLISECONDS = 100;

/** Writes a value as `--set KEY=VALUE` takes it. */
export function textOfValue(value: Value): string {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function contentsOf(source: unknown): [kind: string, contents: string | Uint8Array] {
    if (typeof source === "string") return ["name", source];
    const { toml, glsl, flock } = (source ?? {}) as Record<string, unknown>;
    if (typeof toml === "string") return ["toml", toml];
    if (typeof glsl === "string") return ["glsl", glsl];
    // Unlike instanceof, this also knows an array that was made in the page round an iframe.
    if (ArrayBuffer.isView(flock))
        return ["flock", new Uint8Array(flock.buffer, flock.byteOffset, flock.byteLength)];
    throw new TypeError(
        "the source must be a scene's name, {toml: text}, {glsl: text} or {flock: Uint8Array}",
    );
}

/** The C++ checks each value, as text, in the same way as a flag's. */
function flagsOf(options: RunOptions): string {
    const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (unknown)
        throw new TypeError(`there is no option '${unknown}'; the options are ${OPTIONS.join(", ")}`);
    const { steps, backend, seed, count, set = {} } = options;
    if (typeof set !== "object" || set === null || Array.isArray(set))
        throw new TypeError('set must be an object, such as {"flock.count": 2000}');
    const text = (value?: Value) => (value === undefined ? undefined : textOfValue(value));
    return JSON.stringify({
        steps: text(steps),
        backend: text(backend),
        seed: text(seed),
        count: text(count),
        set: Object.entries(set).map(([key, value]) => `${key}=${textOfValue(value)}`),
    });
}

/** Lets the browser draw and handle input. A timer would do that too, but crawls in a hidden tab. */
function yieldToBrowser(): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve) => {
        port1.onmessage = () => {
            port1.close();
            resolve();
        };
        port2.postMessage(null);
    });
}

async function stepToEnd(program: Program, id: number): Promise<void> {
    let slice = SHORTEST_SLICE_MILLISECONDS;
    for (;;) {
        const asked = performance.now();
        await yieldToBrowser();
        const spent = await program.call<number>("advanceRun", id, slice);
        if (spent < 0) return;
        // The run takes about as long a turn as the shown flock did, so that slow frames cannot starve it.
        const waited = performance.now() - asked - spent;
        slice = Math.min(Math.max(waited, SHORTEST_SLICE_MILLISECONDS), LONGEST_SLICE_MILLISECONDS);
    }
}

/** Runs a flock of its own, in slices between the frames of the one that is shown. Several may run at once. */
export async function run(program: Program, source: Source, options: RunOptions = {}): Promise<RunResult> {
    const id = await program.call<number>("startRun", ...contentsOf(source), flagsOf(options));
    try {
        await stepToEnd(program, id);
        const result = JSON.parse(await program.call<string>("reportRun", id)) as RunResult;
        if (options.save) result.flock = await program.call<Uint8Array<ArrayBuffer>>("saveRun", id);
        return result;
    } finally {
        await program.call("endRun", id);
    }
}
