// The visitor's files in IndexedDB. Every tab of the site shares them.

export interface StoredFile {
    path: string;
    bytes: Uint8Array;
    /** When it was written, in milliseconds since 1970. */
    time: number;
    /** The page that wrote it. */
    writer: string;
}

const FILES = "files";
/** A browser that never answers must not keep the flock from starting. */
const LONGEST_WAIT_MS = 3000;

/** Sites in different folders of one host share their storage, so each has a name of its own. */
export const SITE = `murmur:${new URL(".", import.meta.url).pathname}`;

export function randomName(): string {
    return crypto.getRandomValues(new Uint32Array(2)).reduce((name, word) => name + word.toString(36), "");
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error ?? new Error("The browser's storage has failed."));
    });
}

export class Store {
    /** This page's name. It holds a lock of that name for as long as it is open. */
    readonly writer = randomName();
    /** The page that this one is a reload of, if it is. */
    predecessor?: string;

    private constructor(
        private readonly database: IDBDatabase,
        /** The files as they were when the page opened. */
        readonly files: StoredFile[],
    ) {
        database.onversionchange = () => database.close();
        if ("locks" in navigator)
            navigator.locks.request(this.writer, () => new Promise(() => {})).catch(() => {});
    }

    /** Resolves with nothing if the browser refuses storage. */
    static open(): Promise<Store | undefined> {
        const open = async () => {
            const request = indexedDB.open(SITE, 1);
            request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "path" });
            const database = await resultOf(request);
            const files = await resultOf(database.transaction(FILES).objectStore(FILES).getAll());
            return new Store(database, files as StoredFile[]);
        };
        const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
        return Promise.race([open().catch(() => undefined), timeout]);
    }

    private change(work: (files: IDBObjectStore) => void): Promise<void> {
        return new Promise((resolve, reject) => {
            const transaction = this.database.transaction(FILES, "readwrite");
            transaction.oncomplete = () => resolve();
            transaction.onabort = () =>
                reject(transaction.error ?? new Error("The browser's storage has failed."));
            work(transaction.objectStore(FILES));
        });
    }

    put(file: StoredFile): Promise<void> {
        return this.change((files) => files.put(file));
    }

    remove(path: string): Promise<void> {
        return this.change((files) => files.delete(path));
    }

    /** Removes another page's file, unless that page is still open or has changed the file since. */
    async removeAbandoned(file: StoredFile): Promise<void> {
        const held = "locks" in navigator ? (await navigator.locks.query()).held : undefined;
        if (held ? held.some(({ name }) => name === file.writer) : file.writer !== this.predecessor) return;
        await this.change((files) => {
            const request = files.get(file.path);
            request.onsuccess = () => {
                if ((request.result as StoredFile | undefined)?.time === file.time) files.delete(file.path);
            };
        });
    }
}
