// Gathers the site in build/web/site. scripts/web runs this after it has built murmur.wasm, and gives it the
// folder of the libraries' licences and Emscripten's folder.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const [libraryLicences, emscripten] = process.argv.slice(2);
const root = path.dirname(import.meta.dirname);
const inRoot = (name) => path.join(root, name);
const read = (file) => fs.readFileSync(file, "utf8");
const site = inRoot("build/web/site");
const glue = inRoot("build/web/program/murmur.js");
const wasm = fs.readFileSync(inRoot("build/web/program/murmur.wasm"));

/** Emscripten was told to allow undefined functions, so that the page can supply some. This finds the others. */
function requireEveryFunction() {
    const stubs = new Set([...read(glue).matchAll(/missing function: ([^']+)'/g)].map((match) => match[1]));
    const missing = WebAssembly.Module.imports(new WebAssembly.Module(wasm))
        .filter(({ module, name }) => module === "env" && stubs.has(name))
        .map(({ name }) => name);
    if (missing.length > 0) throw new Error(`The program calls undefined functions: ${missing.join(", ")}`);
}

function bundle() {
    return build({
        absWorkingDir: import.meta.dirname,
        entryPoints: { main: "src/main.ts", translator: "src/device/translator/worker.ts" },
        alias: { "murmur-engine": glue },
        define: {
            WASM_BYTES: String(wasm.length),
            WASM_VERSION: JSON.stringify(createHash("sha256").update(wasm).digest("hex").slice(0, 12)),
        },
        bundle: true,
        splitting: true,
        format: "esm",
        target: "es2022",
        minify: true,
        metafile: true,
        outdir: site,
        write: false,
        logLevel: "warning",
    });
}

/** Returns the licence of everything that the site contains, as one text. */
function licences(bundledFiles) {
    const filesIn = (folder, pattern) =>
        fs.readdirSync(folder).flatMap((name) => (pattern.test(name) ? [path.join(folder, name)] : []));
    const parts = {
        murmur: [inRoot("LICENSE")],
        Emscripten: [path.join(emscripten, "LICENSE")],
        musl: [path.join(emscripten, "system/lib/libc/musl/COPYRIGHT")],
        "libc++, libc++abi, libunwind and compiler-rt": [
            path.join(emscripten, "system/lib/libcxx/LICENSE.TXT"),
        ],
    };
    for (const name of ["cgltf", "dr_wav", "glslang", "inter", "nanosvg", "rply", "stb"])
        parts[name] = [inRoot(`third_party/${name}/LICENSE`)];
    for (const file of filesIn(libraryLicences, /\.txt$/)) parts[path.basename(file, ".txt")] = [file];
    for (const file of bundledFiles) {
        const name = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1];
        // glslang's package comes without its licence.
        if (!name || name === "@webgpu/glslang") continue;
        parts[name] = filesIn(inRoot(`web/node_modules/${name}`), /^LICEN[CS]E/i);
        if (parts[name].length === 0) throw new Error(`The package ${name} has no licence file.`);
    }
    const rule = "=".repeat(100);
    return Object.entries(parts)
        .map(([name, files]) => `${rule}\n${name}\n${rule}\n\n${files.map(read).join("\n")}\n`)
        .join("");
}

requireEveryFunction();
const { outputFiles, metafile } = await bundle();
const files = new Map(outputFiles.map((file) => [path.basename(file.path), file.contents]));
const copy = (from, name = path.basename(from)) => files.set(name, fs.readFileSync(inRoot(from)));
files.set("murmur.wasm", wasm);
files.set("licences.txt", licences(Object.keys(metafile.inputs)));
for (const name of fs.readdirSync(import.meta.dirname)) if (/\.(html|css)$/.test(name)) copy(`web/${name}`);
copy("assets/murmur.svg");
copy("web/node_modules/@webgpu/glslang/dist/web-devel/glslang.wasm");
copy("web/node_modules/naga-wasm/dist/wasm/naga_bg.wasm", "naga.wasm");

// The folder is updated in place, because it may be being served.
fs.mkdirSync(site, { recursive: true });
for (const [name, contents] of files) fs.writeFileSync(path.join(site, name), contents);
for (const name of fs.readdirSync(site)) if (!files.has(name)) fs.rmSync(path.join(site, name));
