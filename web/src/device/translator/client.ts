import type { Outcome } from "./translation";

interface Job {
    sources: string[];
    isUrgent: boolean;
    resolve(outcome: Outcome): void;
}

/** Translates programs in a worker, one at a time, and first those that the program is waiting for. */
export class Translator {
    private readonly worker = new Worker(new URL("translator.js", import.meta.url), { type: "module" });
    private waiting: Job[] = [];
    private running?: Job;
    private failure?: Outcome;

    constructor() {
        this.worker.onmessage = ({ data }: MessageEvent<Outcome>) => this.finish(data);
        this.worker.onerror = () => {
            this.failure = { stage: 0, log: "the shader translator did not load" };
            this.finish(this.failure);
        };
    }

    translate(sources: string[]): { outcome: Promise<Outcome>; hurry: () => void; cancel: () => void } {
        const { promise: outcome, resolve } = Promise.withResolvers<Outcome>();
        const job = { sources, isUrgent: false, resolve };
        this.waiting.push(job);
        const hurry = () => {
            job.isUrgent = true;
            this.startNext(false);
        };
        const cancel = () => {
            this.waiting = this.waiting.filter((other) => other !== job);
        };
        return { outcome, hurry, cancel };
    }

    /** Call this after each frame. Until the first, nothing that can wait competes with what it needs. */
    useSpareTime(): void {
        this.startNext(true);
    }

    private finish(outcome: Outcome): void {
        const job = this.running;
        this.running = undefined;
        job?.resolve(outcome);
        this.startNext(job?.isUrgent === false);
    }

    private startNext(hasSpareTime: boolean): void {
        if (this.running) return;
        // The newest comes first, because an earlier edit of a rule may no longer be wanted.
        this.running =
            this.waiting.find((job) => job.isUrgent) ?? (hasSpareTime ? this.waiting.at(-1) : undefined);
        if (!this.running) return;
        this.waiting.splice(this.waiting.indexOf(this.running), 1);
        if (this.failure) this.finish(this.failure);
        else this.worker.postMessage(this.running.sources);
    }
}
