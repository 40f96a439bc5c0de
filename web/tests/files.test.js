// Files go in by a drop or the picker, and come out as downloads.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { native, ROOT, scratchFolder, useBrowser } from "./harness.js";
import {
    catchDownloads,
    chord,
    click,
    drop,
    filesWith,
    pixelsOf,
    reload,
    retype,
    shown,
    SLOW,
    textOf,
    until,
    widgets,
} from "./visitor.js";

const browser = useBrowser("webgl");
const open = (t) => browser.open(t, "?scene=classic", { viewport: { width: 900, height: 700 } });
const PICTURE = path.join(ROOT, "assets/thumbnails/hunt.jpg");
const TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

test("a snapshot moves from the program to the site and back with its hash", async (t) => {
    const snapshot = path.join(scratchFolder(t), "made.flock");
    const made = native("run", "flee", "--steps", 20, "--backend", "cpu", "--save", snapshot);
    const page = await open(t);
    const downloaded = await catchDownloads(t, page);
    await click(page, "Pause");
    await widgets(page);
    await drop(page, snapshot);
    await until(async () => (await shown(page)).name === "made");
    assert.equal((await shown(page)).hash, made.hash);

    await click(page, "Step", "Files", "Snapshot…");
    const saved = native("run", await downloaded("made.flock"), "--steps", 0, "--backend", "cpu");
    assert.equal(saved.hash, native("run", snapshot, "--steps", 1, "--backend", "cpu").hash);
});

test("a dropped picture and mesh outlast a reload, and leave with the scene", SLOW, async (t) => {
    const page = await open(t);
    const downloaded = await catchDownloads(t, page);
    await drop(page, PICTURE, ...filesWith(t, { "my bird.obj": TETRAHEDRON }));
    await until(async () => /my bird.obj/.test((await shown(page)).toml));
    await reload(page);
    assert.match((await shown(page)).toml, /hunt.jpg[^]*my bird.obj/);

    await click(page, "Pause", "Restart");
    const { hash } = await shown(page);
    await chord(page, "Control", "s");
    const [scene] = await Promise.all(
        ["classic.toml", "classic-terrain-001.pgm", "classic-view-001.obj"].map(downloaded),
    );
    await click(page, ...Array(3).fill("Step"));
    assert.equal(native("run", scene, "--steps", 0, "--backend", "cpu").hash, hash);
    assert.equal(native("run", scene, "--steps", 3, "--backend", "cpu").hash, (await shown(page)).hash);
});

test("a recording and a screenshot are downloaded by their keys", SLOW, async (t) => {
    const page = await open(t);
    const downloaded = await catchDownloads(t, page);
    await click(page, "Pause");
    for (const key of ["v", "ArrowRight", "ArrowRight", "v", "s"]) await page.keyboard.press(key);
    const replayed = native("run", await downloaded("classic-001.flock"), "--backend", "cpu");
    assert.equal(replayed.hash, (await shown(page)).hash);
    const levels = pixelsOf(fs.readFileSync(await downloaded("classic-001.png")), "gray");
    assert.equal(levels.length, await page.$eval("#flock", (canvas) => canvas.width * canvas.height));
    assert.ok(levels.some((level) => level > 127));
});

test("a picked rule opens in the editor, and a bad file is explained", SLOW, async (t) => {
    const page = await open(t);
    await drop(page, ...filesWith(t, { "bad.toml": "[steer]\ncohesoin = 2\n" }));
    await until(async () => /^bad.toml:2.*cohesoin/.test(await textOf(page, "#messages")));
    assert.equal((await shown(page)).name, "classic");

    const [chooser] = await Promise.all([page.waitForFileChooser(), click(page, "Files", "Open…")]);
    await chooser.accept(
        filesWith(t, { "still.glsl": "void respond(inout Boid self) { self.velocity *= 0.5; }" }),
    );
    await page.waitForSelector(".cm-content");
    assert.match(await textOf(page, ".cm-content"), /velocity \*= 0.5/);
    await reload(page);
    assert.equal((await shown(page)).name, "still");
});

test("a picture, films and data are downloaded whole", SLOW, async (t) => {
    const page = await open(t);
    const downloaded = await catchDownloads(t, page);
    await click(page, "Pause", "Files");
    await retype(page, "Size", -50, 320);
    await retype(page, "Size", 50, 180);
    await retype(page, "Seconds", 100, 0.5);
    const framesOf = (file) => {
        const pixels = pixelsOf(fs.readFileSync(file), "gray");
        const size = 320 * 180;
        return Array.from({ length: pixels.length / size }, (_, index) =>
            pixels.subarray(index * size, (index + 1) * size),
        );
    };
    const differenceOf = (first, second) =>
        first.reduce((sum, level, index) => sum + Math.abs(level - second[index]), 0) / first.length;

    await click(page, "Save a PNG…");
    const pictures = framesOf(await downloaded("classic.png"));
    assert.equal(pictures.length, 1);
    for (const [button, name] of [
        ["WebM", "classic.webm"],
        ["MP4", "classic.mp4"],
    ]) {
        await click(page, button);
        const frames = framesOf(await downloaded(name));
        assert.equal(frames.length, 30, name);
        // The film starts a step after the picture, and moves away from it.
        assert.ok(differenceOf(frames[0], pictures[0]) < 0.8 * differenceOf(frames[29], pictures[0]), name);
    }
    await click(page, "CSV");
    const rows = fs
        .readFileSync(await downloaded("classic.csv"), "utf8")
        .trim()
        .split("\n");
    assert.equal(rows.length, 1 + 31 * (await shown(page)).count);
});
