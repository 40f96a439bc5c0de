// Sounds, logos, meshes and stages need no ffmpeg, so they must work in a page as they do in the program.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { native, useBrowser } from "./harness.js";
import {
    catchDownloads,
    click,
    drop,
    ffmpeg,
    filesWith,
    pixelsOf,
    retype,
    shown,
    SLOW,
    SONG,
    until,
} from "./visitor.js";

const browser = useBrowser("webgl");
const open = (t) => browser.open(t, "?scene=classic", { viewport: { width: 900, height: 760 } });

const trackOf = (key, values) => `[[track]]\nkey = "${key}"\nsound = "song.wav"\nband = [40, 200]
release = 0\nvalues = ${values}\n`;
const LOGO = `<svg viewBox="0 0 20 10"><style>.warm { fill: orange }</style>
<circle class="warm" cx="5" cy="5" r="4"/><path d="M12 1h6v8q-6 0-6-8" fill="navy"/></svg>`;
const CORNERS = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 1]);
const GLTF = JSON.stringify({
    asset: { version: "2.0" },
    buffers: [{ uri: "sail.bin", byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
});

async function openWith(t, count, contents) {
    const files = filesWith(t, contents);
    const page = await open(t);
    await drop(page, ...files);
    await until(async () => (await shown(page)).count === count);
    return { page, scene: files[0] };
}

test("a scene dropped with its sound, its SVG and its glTF has the program's hash", async (t) => {
    const { page, scene } = await openWith(t, 321, {
        "mine.toml": `flock.count = 321\nworld.size = [300, 200, 300]\nshape.image = "logo.svg"
            obstacle = [{ mesh = "sail.gltf" }]\n${trackOf("steer.cohesion", "[0, 3]")}`,
        "song.wav": SONG,
        "logo.svg": LOGO,
        "sail.gltf": GLTF,
        "sail.bin": CORNERS,
    });
    await until(async () => (await shown(page)).step > 40);
    await click(page, "Pause");
    const { step, hash } = await shown(page);
    assert.equal(hash, native("run", scene, "--steps", step, "--backend", "cpu").hash);
});

test("a film has its sound in step, and a stage is the program's", SLOW, async (t) => {
    const { page, scene } = await openWith(t, 3, {
        "mine.toml": `flock.count = 3\n${trackOf("view.background", '["#000000", "#ffffff"]')}`,
        "song.wav": SONG,
    });
    const downloaded = await catchDownloads(t, page);
    await click(page, "Pause", "Restart", "Files");
    await retype(page, "Size", -50, 160);
    await retype(page, "Size", 50, 90);
    await retype(page, "Seconds", 100, 1);

    await click(page, "WebM");
    const film = fs.readFileSync(await downloaded("mine.webm"));
    const corners = pixelsOf(film, "gray").filter((_, index) => index % (160 * 90) === 0);
    assert.equal(corners.length, 60);
    const samples = ffmpeg("-i - -vn -ac 1 -ar 6000 -f s8", film);
    const isLoud = (sample) => sample > 40 && sample < 128;
    const flash = corners.findIndex((level) => level > 128);
    assert.ok(Math.abs(flash - 15) <= 1, `the flash is in frame ${flash}`);
    assert.ok(
        Math.abs(samples.findIndex(isLoud) / 100 - 15) <= 1,
        `the note is at ${samples.findIndex(isLoud)}`,
    );

    await click(page, "USD");
    const stage = fs.readFileSync(await downloaded("mine.usda"), "utf8");
    const expected = scene.replace(".toml", ".usda");
    native("run", scene, "--steps", 60, "--size", "160x90", "--backend", "cpu", "--out", expected);
    assert.equal(stage, fs.readFileSync(expected, "utf8"));
});
