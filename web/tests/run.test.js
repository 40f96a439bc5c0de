// `window.murmur.run` stands for `murmur run --json`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { addBarePage } from "./bare-page.js";
import { ROOT, native, scratchFolder, useBrowser } from "./harness.js";
import { openQuietPage, run } from "./runs.js";

const browser = useBrowser("webgl");

function nativeMessage(...words) {
    try {
        native("run", ...words);
    } catch (error) {
        return error.stderr.trim().replace(/^murmur: /, "");
    }
    assert.fail(`murmur run ${words.join(" ")} succeeded`);
}

test("the result has the native fields and values", async (t) => {
    const page = await openQuietPage(browser, t);
    const set = {
        "flock.count": 2000,
        "world.size": [900, 700],
        "steer.damping": true,
        "world.edges": "bounce",
    };
    const flags = ["flock.count=2000", "world.size=[900,700]", "steer.damping=true", "world.edges=bounce"];
    const found = await run(page, "valleys", { steps: 30, seed: 7, set });
    const expected = native(
        "run",
        "valleys",
        "--steps=30",
        "--seed=7",
        "--backend=cpu",
        ...flags.map((flag) => `--set=${flag}`),
    );
    assert.ok(found.ms_per_step > 0);
    assert.deepEqual({ ...found, ms_per_step: 0 }, { ...expected, ms_per_step: 0 });
});

test("a scene's text runs, with its words set in the same type", async (t) => {
    const page = await openQuietPage(browser, t);
    const toml = 'flock.count = 500\nshape.text = "Zoë: AVATAR office\\nΩμέγα Журавль"\nterrain.weight = 1';
    const file = path.join(scratchFolder(t), "words.toml");
    fs.writeFileSync(file, toml);
    const { hash } = native("run", file, "--steps=60", "--backend=cpu");
    assert.equal((await run(page, { toml }, { steps: 60 })).hash, hash);
});

test("a recording runs to its end and checks its hashes", async (t) => {
    const page = await openQuietPage(browser, t);
    const file = path.join(ROOT, "tests/fixtures/v1/recording.flock");
    const found = await run(page, { flock: fs.readFileSync(file) });
    const expected = native("run", file, "--backend=cpu");
    assert.ok(expected.hashes_checked > 0);
    assert.deepEqual([found.hash, found.hashes_checked], [expected.hash, expected.hashes_checked]);
});

test("bad input rejects with the command line's message, and the next run works", async (t) => {
    const page = await openQuietPage(browser, t);
    const cases = [
        ["hnut", { steps: 1 }, ["--steps=1"]],
        ["hunt", {}, []],
        ["hunt", { steps: -1 }, ["--steps=-1"]],
        ["hunt", { steps: 1.5 }, ["--steps=1.5"]],
        ["hunt", { steps: 1, backend: "fast" }, ["--steps=1", "--backend=fast"]],
        ["hunt", { steps: 1, count: 1e9 }, ["--steps=1", "--count=1000000000"]],
        ["hunt", { steps: 1, set: { "steer.sihgt": 1 } }, ["--steps=1", "--set=steer.sihgt=1"]],
        ["hunt", { steps: 1, set: { "steer.sight": "far" } }, ["--steps=1", "--set=steer.sight=far"]],
    ];
    for (const [source, options, flags] of cases)
        await assert.rejects(run(page, source, options), { message: nativeMessage(source, ...flags) });

    const steps = 1;
    await assert.rejects(run(page, { toml: "\n[flock" }, { steps }), /<scene>:2: not valid TOML/);
    await assert.rejects(run(page, { glsl: "\n\nfloat x = ;" }, { steps }), /<rule>:3:/);
    await assert.rejects(run(page, { flock: Buffer.from("not a flock") }, { steps }), /<bytes>: /);
    await assert.rejects(run(page, 5, { steps }), /the source must be/);
    await assert.rejects(run(page, "hunt", { step: 1 }), /there is no option 'step'/);
    await assert.rejects(run(page, "hunt", { steps, backend: "gpu" }), /needs WebGPU/);
    assert.equal(
        (await run(page, "hunt", { steps })).hash,
        native("run", "hunt", "--steps=1", "--backend=cpu").hash,
    );
});

test("a picture whose sizes overflow 32 bits is refused", async (t) => {
    const header = "89504e470d0a1a0a" + "fffffff8" + "49484452" + "0000000100000001" + "00".repeat(16);
    const page = await browser.open(t, await addBarePage(browser.server));
    await page.evaluate(
        (bytes) => window.murmur.files.writeFile("/tmp/a.png", new Uint8Array(bytes)),
        [...Buffer.from(header, "hex")],
    );
    const set = { "terrain.image": "/tmp/a.png" };
    await assert.rejects(run(page, "classic", { steps: 1, backend: "cpu", set }), /the image is cut short/);
});

test("runs share the page with each other and with its frames", async (t) => {
    const page = await openQuietPage(browser, t);
    const { hashes, frames } = await page.evaluate(async () => {
        const start = () => window.murmur.run("valleys", { steps: 150 });
        let frames = 0;
        const count = () => requestAnimationFrame(() => (frames++, count()));
        count();
        const results = await Promise.all([start(), start()]);
        return { hashes: results.map((result) => result.hash), frames };
    });
    const { hash } = native("run", "valleys", "--steps=150", "--backend=cpu");
    assert.deepEqual(hashes, [hash, hash]);
    // A run that took one turn would leave room for a frame or two.
    assert.ok(frames >= 6, `there were only ${frames} frames`);
});
