/** The JavaScript that Emscripten writes beside murmur.wasm. web/build.js gives it this name. */
declare module "murmur-engine" {
    /** The part of Emscripten's file system that the page uses. The files live in memory, until a reload. */
    export interface Files {
        writeFile(path: string, data: string | Uint8Array): void;
        readFile(path: string): Uint8Array<ArrayBuffer>;
        readdir(path: string): string[];
        mkdirTree(path: string): void;
        unlink(path: string): void;
        rmdir(path: string): void;
        analyzePath(path: string): { exists: boolean };
        stat(path: string): { ino: number; mode: number; size: number; mtime: Date };
        isDir(mode: number): boolean;
        utime(path: string, readMilliseconds: number, writtenMilliseconds: number): void;
    }

    export interface Options {
        instantiateWasm(
            imports: WebAssembly.Imports,
            receive: (instance: WebAssembly.Instance) => void,
        ): void;
        print(line: string): void;
        printErr(line: string): void;
    }

    export default function createEngine(options: Options): Promise<{ FS: Files }>;
}

/** The size of murmur.wasm, and a hash of it. web/build.js fills these in. */
declare const WASM_BYTES: number;
declare const WASM_VERSION: string;
