// What the site weighs, and what it is made of.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, useBrowser } from "./harness.js";

const browser = useBrowser("webgpu");

function gzippedBytes(names) {
    const sizes = [...new Set(names)].map((name) => gzipSync(fs.readFileSync(path.join(SITE, name))).length);
    return sizes.reduce((sum, size) => sum + size, 0);
}

test("the whole site is at most 6 MB gzipped", (t) => {
    const bytes = gzippedBytes(fs.readdirSync(SITE));
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= 6e6);
});

test("a first visit with WebGPU downloads at most 4 MB gzipped", async (t) => {
    await browser.open(t, "", { viewport: { width: 400, height: 300 } });
    const { requested } = browser.server;
    // Every shader needs the translators, so the first frame cannot come without them.
    for (const name of ["murmur.wasm", "glslang.wasm", "naga.wasm"])
        assert.ok(requested.includes(name), name);
    const bytes = gzippedBytes(requested);
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= 4e6);
});

test("the site has the licences of what it contains", () => {
    const text = fs.readFileSync(path.join(SITE, "licences.txt"), "utf8");
    for (const name of ["@codemirror/view", "cgltf", "glslang", "harfbuzz", "inter", "musl", "naga-wasm"])
        assert.ok(text.includes(`=\n${name}\n=`), name);
});
