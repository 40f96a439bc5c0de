// Uses the site as a visitor does: by the mouse, the keyboard and fingers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { RUNS_ALL, scratchFolder } from "./harness.js";

/** The options of a test that only the full run has. */
export const SLOW = { skip: !RUNS_ALL && "only in the full run" };
export const PHONE = { width: 360, height: 640, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
/** A software adapter on a busy machine takes minutes to compile the kernels. */
const PATIENCE_MILLISECONDS = 240_000;

/** Waits until `probe` gives something true, and returns it. */
export async function until(probe) {
    for (const start = Date.now(); Date.now() - start < PATIENCE_MILLISECONDS; await sleep(100)) {
        const found = await probe();
        if (found) return found;
    }
    assert.fail(`This never came true: ${probe}`);
}

export const ready = (page) => page.evaluate(() => window.murmur.ready);
export const textOf = (page, selector) => page.$eval(selector, (found) => found.textContent);
export const set = (page, key, value) =>
    page.evaluate((...change) => window.murmur.set(...change), key, value);

/** This also waits until the page has handled all earlier input. */
export const widgets = (page) => page.evaluate(() => window.murmur.widgets());
export const widgetNames = async (page) => (await widgets(page)).map(({ name }) => name);

export async function shown(page) {
    await widgets(page);
    return page.evaluate(() => window.murmur.shown());
}

export async function placeOf(page, name) {
    const all = await widgets(page);
    return (
        all.findLast((widget) => widget.name === name) ??
        assert.fail(`${name} is not among ${all.map((each) => each.name)}`)
    );
}

/** Clicks controls on the canvas, one after another. */
export async function click(page, ...names) {
    for (const name of names) {
        const { x, y } = await placeOf(page, name);
        await page.mouse.click(x, y);
    }
}

export async function tap(page, name) {
    const { x, y } = await placeOf(page, name);
    await page.touchscreen.tap(x, y);
}

/** Moves fingers together, each along a line from [x, y] to [x, y]. */
export async function swipe(page, ...lines) {
    const STEPS = 6;
    const session = await page.createCDPSession();
    for (let step = 0; step <= STEPS; step++) {
        const along = (from, to) => from + ((to - from) * step) / STEPS;
        const touchPoints = lines.map(([from, to], id) => ({
            id,
            x: along(from[0], to[0]),
            y: along(from[1], to[1]),
        }));
        await session.send("Input.dispatchTouchEvent", {
            type: step === 0 ? "touchStart" : "touchMove",
            touchPoints,
        });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function chord(page, modifier, key) {
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
}

/** Types into the field that is `right` pixels from the middle of a row's control. */
export async function retype(page, name, right, text) {
    const { x, y } = await placeOf(page, name);
    await page.mouse.click(x + right, y);
    await widgets(page);
    await chord(page, "Control", "a");
    await page.keyboard.type(`${text}\n`);
}

export async function reload(page) {
    await page.reload();
    await ready(page);
}

/** Opens another tab, which shares the first one's storage. */
export async function openBeside(page, address) {
    const other = await page.browserContext().newPage();
    other.on("pageerror", (error) => page.faults.push(`uncaught: ${error.message}`));
    await other.setViewport(page.viewport());
    await other.goto(new URL(address, page.url()).href);
    await ready(other);
    return other;
}

/** Opens the rule's editor, and puts the cursor at the end of its text. */
export async function openEditor(page) {
    await page.click("#edit-rule");
    await (await page.waitForSelector(".cm-content")).focus();
    await chord(page, "Control", "End");
}

/** Writes files by their names into a new folder, and returns their paths. */
export function filesWith(t, contents) {
    const folder = scratchFolder(t);
    return Object.entries(contents).map(([name, bytes]) => {
        fs.writeFileSync(path.join(folder, name), bytes);
        return path.join(folder, name);
    });
}

/** Drags files from the disk onto the page. */
export async function drop(page, ...files) {
    const session = await page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
}

/** Returns a function that waits for a download by its name, and gives its path. */
export async function catchDownloads(t, page) {
    const downloadPath = scratchFolder(t);
    const session = await page.browser().target().createCDPSession();
    await session.send("Browser.setDownloadBehavior", {
        behavior: "allow",
        downloadPath,
        browserContextId: page.browserContext().id,
    });
    return async (name) => {
        const file = path.join(downloadPath, name);
        await until(() => fs.statSync(file, { throwIfNoEntry: false })?.size > 0);
        return file;
    };
}

/** Returns what ffmpeg writes, given options that are separated by spaces. */
export const ffmpeg = (options, input) =>
    execFileSync("ffmpeg", `-loglevel error ${options} -`.split(" "), { input, maxBuffer: 1 << 26 });

/** Decodes a picture or a film, in one of ffmpeg's pixel formats. */
export const pixelsOf = (bytes, format) =>
    ffmpeg(`-i - -vsync passthrough -f rawvideo -pix_fmt ${format}`, bytes);

/** A WAV of one second, in which a low note sounds from a quarter to a half. */
export const SONG = ffmpeg(
    "-f lavfi -i aevalsrc=0.8*sin(200*PI*t)*between(t\\,0.25\\,0.5):d=1:s=48000 -f wav",
);
