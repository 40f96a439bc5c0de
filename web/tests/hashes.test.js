// The site must give the native program's bits, on every backend of every browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { BROWSERS, ROOT, RUNS_ALL, native, scratchFolder, useBrowser } from "./harness.js";
import { openQuietPage, run } from "./runs.js";

const FIXTURES = path.join(ROOT, "tests/fixtures");
const RULE = path.join(FIXTURES, "counter.glsl");
/** These use every operation, and take a software adapter long to compile. */
const TRIAL_RULES = ["rule", "world"].map((name) => path.join(ROOT, `assets/trial_${name}.glsl`));
/** A software adapter takes seconds to compile a scene, so the quick tests give it only these. */
const QUICK_ON_GPU = ["hunt", "pasture"];

/** Reads lines of a name, a number of steps and a hash. */
function hashesIn(file) {
    const lines = fs.readFileSync(file, "utf8").trim().split("\n");
    return lines.map((line) => line.split(" ")).map(([name, steps, hash]) => [name, Number(steps), hash]);
}

const PINNED = hashesIn(path.join(ROOT, "tests/pinned_hashes.txt"));

test("every built-in scene has a pinned hash", () => {
    const scenes = fs.readdirSync(path.join(ROOT, "assets/scenes")).map((file) => path.parse(file).name);
    assert.deepEqual(PINNED.map(([name]) => name).sort(), scenes.sort());
});

for (const name of BROWSERS) {
    // Chromium's software adapter takes far longer than Firefox's to compile a kernel.
    describe(name, { skip: name === "webgpu" && !RUNS_ALL }, () => {
        const browser = useBrowser(name);
        const backend = browser.hasWebGpu ? "gpu" : "cpu";
        const exact = (hash) => ({ backend, exact: true, hash });
        const essence = (result) => ({ backend: result.backend, exact: result.exact, hash: result.hash });

        test(`the scenes give their pinned hashes on the ${backend}`, async (t) => {
            const page = await openQuietPage(browser, t);
            for (const [scene, steps, hash] of PINNED) {
                if (browser.hasWebGpu && !RUNS_ALL && !QUICK_ON_GPU.includes(scene)) continue;
                await t.test(scene, async () => {
                    assert.deepEqual(essence(await run(page, scene, { steps, backend })), exact(hash));
                });
            }
        });

        test("a rule gives the native hash", async (t) => {
            const page = await openQuietPage(browser, t);
            for (const rule of browser.hasWebGpu && !RUNS_ALL ? [RULE] : [RULE, ...TRIAL_RULES]) {
                const { hash } = native("run", rule, "--steps", 40, "--count", 777, "--backend", "cpu");
                const glsl = fs.readFileSync(rule, "utf8");
                const result = await run(page, { glsl }, { steps: 40, count: 777, backend });
                assert.deepEqual(essence(result), exact(hash));
            }
        });

        test(
            "a snapshot moves to the site and back with its hash",
            { skip: browser.hasWebGpu && !RUNS_ALL },
            async (t) => {
                const page = await openQuietPage(browser, t);
                const folder = scratchFolder(t);
                const [first, second] = ["first.flock", "second.flock"].map((file) =>
                    path.join(folder, file),
                );
                const onCpu = (source, steps, ...more) =>
                    native("run", source, "--steps", steps, "--backend", "cpu", ...more);

                onCpu("hunt", 10, "--save", first);
                const there = await run(
                    page,
                    { flock: fs.readFileSync(first) },
                    { steps: 10, backend, save: true },
                );
                assert.deepEqual(essence(there), exact(onCpu("hunt", 20).hash));
                fs.writeFileSync(second, there.flock);
                assert.equal(onCpu(second, 0).hash, there.hash);
                assert.equal(onCpu(second, 10).hash, onCpu("hunt", 30).hash);
            },
        );

        test(
            "WebAssembly gives the same bits in this browser",
            { skip: name !== "firefox" || !RUNS_ALL },
            async (t) => {
                const page = await openQuietPage(browser, t);
                for (const [scene, steps, hash] of PINNED)
                    assert.equal((await run(page, scene, { steps, backend: "cpu" })).hash, hash, scene);
            },
        );

        test("the files of each release give their hashes", { skip: browser.hasWebGpu }, async (t) => {
            const page = await openQuietPage(browser, t);
            for (const version of ["v1", "v2"]) {
                for (const [file, steps, hash] of hashesIn(path.join(FIXTURES, version, "expected.txt"))) {
                    const bytes = fs.readFileSync(path.join(FIXTURES, version, file));
                    // This one names a picture, which its snapshot carries.
                    if (file === "scene.toml") continue;
                    const source = file.endsWith(".toml") ? { toml: String(bytes) } : { flock: bytes };
                    assert.equal((await run(page, source, { steps, backend })).hash, hash, file);
                }
            }
        });
    });
}
