// Copies the program's folder of presets, drafts and dropped files to the store, and back at the next visit.
//
// A page never writes to another page's draft. It stores each draft that it changes under a new name of its own,
// and removes the old one only if the page that wrote it has gone. So two tabs cannot destroy each other's work.

import type { Files } from "../program";
import { randomName, SITE, type Store, type StoredFile } from "./store";

/** Larger files are not stored, as every visit would have to load them. */
const LARGEST_STORED_BYTES = 64 << 20;
/** A dropped file that nothing names any more is removed after this long. */
const UNUSED_FILE_MS = 24 * 3600 * 1000;
/** A draft is a scene or a snapshot. Its thumbnail and its unfinished rule add to its name. */
const DRAFT_FILE = /^(.*\/unsaved\/[^/]*-)([^-/]*)(\.toml|\.flock)(\.png|\.glsl)?$/;
const DRAFT_PARTS = ["", ".glsl", ".png"];

function areEqual(first?: Uint8Array, second?: Uint8Array): boolean {
    return (
        first?.length === second?.length && (first?.every((byte, index) => byte === second?.[index]) ?? true)
    );
}

/** Returns another name for a draft, which no page has used. */
export function renamedDraft(path: string): string {
    return path.replace(DRAFT_FILE, `$1${randomName()}$3`);
}

export class UserFolder {
    /** For each file, what shows that it has changed since it was last stored. */
    private readonly stamps = new Map<string, string>();
    private readonly othersDrafts = new Map<string, StoredFile>();
    /** The stored names of the drafts that this page has written, by their names in the program. */
    private readonly ownDrafts = new Map<string, string>();
    /** Open tabs tell each other of presets and dropped files, so that none saves over a preset unawares. */
    private readonly channel?: BroadcastChannel;
    private changes = Promise.resolve();

    constructor(
        private readonly files: Files,
        readonly root: string,
        private readonly store: Store | undefined,
        private readonly onFailure: () => void,
    ) {
        files.mkdirTree(root);
        const stored = store?.files.splice(0) ?? [];
        const decoder = new TextDecoder();
        const texts = stored
            .filter(({ path }) => /\.(toml|txt)$/.test(path))
            .map(({ bytes }) => decoder.decode(bytes));
        for (const file of stored) {
            const dropped = /\/files\/[^/]+\//.exec(file.path)?.[0];
            const isUnused =
                dropped &&
                Date.now() - file.time > UNUSED_FILE_MS &&
                !texts.some((text) => text.includes(dropped));
            if (isUnused) this.watch(store?.remove(file.path));
            else this.receive(file);
        }
        if (!store) return;
        this.channel = new BroadcastChannel(SITE);
        this.channel.onmessage = ({ data }: MessageEvent<StoredFile>) => this.receive(data);
    }

    private receive(file: StoredFile): void {
        this.write(file.path, file.bytes);
        this.files.utime(file.path, file.time, file.time);
        this.stamps.set(file.path, this.stampOf(file.path));
        if (DRAFT_FILE.test(file.path)) this.othersDrafts.set(file.path, file);
    }

    write(path: string, bytes: Uint8Array | string): void {
        this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.files.writeFile(path, bytes);
    }

    read(path: string): Uint8Array<ArrayBuffer> | undefined {
        return this.files.analyzePath(path).exists ? this.files.readFile(path) : undefined;
    }

    remove(path: string): void {
        if (this.files.analyzePath(path).exists) this.files.unlink(path);
    }

    /** Returns when a file was written, or nothing if there is no such file. */
    timeOf(path: string): number | undefined {
        return this.files.analyzePath(path).exists ? this.files.stat(path).mtime.getTime() : undefined;
    }

    /** Returns the name that a draft will have at the next visit. */
    storedNameOf(draft: string): string {
        return this.ownDrafts.get(draft) ?? draft;
    }

    private stampOf(path: string): string {
        const { ino, mtime, size } = this.files.stat(path);
        return `${ino} ${mtime.getTime()} ${size}`;
    }

    /** Lists the files, without the program's locks and half-written files. */
    private list(folder: string): string[] {
        return this.files.readdir(folder).flatMap((name) => {
            const path = `${folder}/${name}`;
            if (name.startsWith(".") || name.endsWith(".lock")) return [];
            return this.files.isDir(this.files.stat(path).mode) ? this.list(path) : [path];
        });
    }

    private watch(change: Promise<void> | undefined): void {
        if (!change) return this.onFailure();
        this.changes = Promise.all([this.changes, change.catch(this.onFailure)]).then(() => {});
    }

    /** Resolves when all that sync() has started is stored, or has failed. */
    settled(): Promise<void> {
        return this.changes;
    }

    /** Stores the file at `path` under `name`, or removes the stored one if the file has gone. */
    private copyOut(path: string, name = path): Promise<void> | undefined {
        const time = this.timeOf(path);
        if (time === undefined) return this.store?.remove(name);
        if (this.files.stat(path).size > LARGEST_STORED_BYTES)
            return Promise.reject(new Error("It is too large."));
        const file = { path: name, bytes: this.files.readFile(path), time, writer: this.store?.writer ?? "" };
        if (!DRAFT_FILE.test(path)) this.channel?.postMessage(file);
        return this.store?.put(file);
    }

    private async copyOutDraft(draft: string): Promise<void> {
        const isUnchanged = (part: string) =>
            areEqual(this.read(draft + part), this.othersDrafts.get(draft + part)?.bytes);
        if (!this.ownDrafts.has(draft)) {
            if (isUnchanged("") && isUnchanged(".glsl")) return;
            this.ownDrafts.set(draft, renamedDraft(draft));
        }
        const { store } = this;
        if (!store) return this.onFailure();
        await Promise.all(
            DRAFT_PARTS.map(async (part) => this.copyOut(draft + part, this.storedNameOf(draft) + part)),
        );
        // The old copy goes only once the new one is safe.
        for (const part of DRAFT_PARTS) {
            const old = this.othersDrafts.get(draft + part);
            this.othersDrafts.delete(draft + part);
            if (old) await store.removeAbandoned(old);
        }
    }

    /** Starts to store whatever has changed. */
    sync(): void {
        const present = new Map(this.list(this.root).map((path) => [path, this.stampOf(path)]));
        const drafts = new Set<string>();
        for (const path of new Set([...present.keys(), ...this.stamps.keys()])) {
            if (present.get(path) === this.stamps.get(path)) continue;
            if (DRAFT_FILE.test(path)) drafts.add(path.replace(DRAFT_FILE, "$1$2$3"));
            else this.watch(this.copyOut(path));
        }
        for (const draft of drafts) this.watch(this.copyOutDraft(draft));
        this.stamps.clear();
        for (const [path, stamp] of present) this.stamps.set(path, stamp);
    }
}
