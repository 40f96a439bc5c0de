// WebGPU and WebGL2 must draw what OpenGL draws, and a faulty or lost device must cost the visitor nothing.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { BROWSERS, RUNS_ALL, native, scratchFolder, useBrowser } from "./harness.js";
import { SLOW, chord, ready, set, shown, textOf, until } from "./visitor.js";

const SIZE = { width: 512, height: 288 };
const COUNT = 1500;
/** Between them, these scenes use every drawing but the splats of a very large flock. */
const DRAWN = [
    "hunt",
    "valleys",
    "murmuration",
    "reef",
    "title",
    "reynolds",
    "epidemic",
    "slime",
    "fireworks",
    "plexus",
];
const SMOKE = `struct Cell { float smoke; };
void respond(inout Boid self) { if (self.id < 30) deposit(self.position, Cell(1.0)); }
void update(inout Cell cell, vec position) { cell.smoke = 0.98 * meanAround(position).smoke; }
vec4 color(Cell cell) { return vec4(1.0, 0.5, 0.2, cell.smoke); }`;
/** The side of the squares that pictures are averaged over, since the program multisamples and a page may not. */
const PATCH = 8;

/** Runs in the page, and returns the worst and the mean difference between patches of two PNG files. */
async function differenceOf(files, patch) {
    const [first, second] = await Promise.all(
        files.map(async (base64) => {
            const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
            const picture = await createImageBitmap(new Blob([bytes]));
            const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
            context.drawImage(picture, 0, 0);
            return context.getImageData(0, 0, picture.width, picture.height);
        }),
    );
    const columns = first.width / patch;
    const sums = new Float64Array(first.data.length / patch ** 2);
    first.data.forEach((level, index) => {
        const [x, y] = [(index >> 2) % first.width, Math.floor((index >> 2) / first.width)];
        const place = Math.floor(y / patch) * columns + Math.floor(x / patch);
        sums[4 * place + (index & 3)] += (level - second.data[index]) / patch ** 2;
    });
    const sizes = sums.filter((_, index) => index % 4 !== 3).map(Math.abs);
    return { worst: Math.max(...sizes), mean: sizes.reduce((sum, each) => sum + each) / sizes.length };
}

async function pause(page) {
    await page.focus("canvas");
    await page.keyboard.press(" ");
    const state = await shown(page);
    assert.ok(state.paused);
    return state;
}

async function assertDrawnAsNatively(t, page, scene, { step, hash }, settings = []) {
    const file = path.join(scratchFolder(t), "native.png");
    const flags = ["--count", COUNT, "--steps", step, "--size", `${SIZE.width}x${SIZE.height}`];
    flags.push(...settings.map((setting) => `--set=${setting}`));
    assert.equal(hash, native("render", scene, ...flags, "--backend", "cpu", "--out", file).hash);
    const files = [await page.screenshot({ encoding: "base64" }), fs.readFileSync(file, "base64")];
    const { worst, mean } = await page.evaluate(differenceOf, files, PATCH);
    t.diagnostic(`${scene}: worst ${worst.toFixed(1)}, mean ${mean.toFixed(2)}`);
    assert.ok(worst < 24 && mean < 1.5, `${scene} differs by ${worst} at worst, and ${mean} on average`);
}

/** Runs in the page before the site does, and defines `loseDevice()` for whichever API the site opens. */
function keepDevice() {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        const context = getContext.call(this, kind, options);
        const extension = kind === "webgl2" && context.getExtension("WEBGL_lose_context");
        const noteNewDevice = () => void (window.hasNewDevice = true);
        this.addEventListener("webglcontextrestored", noteNewDevice);
        window.loseDevice = async () => {
            if (!extension) {
                const { configure } = context;
                context.configure = (settings) => noteNewDevice() ?? configure.call(context, settings);
                // Firefox 153 stops painting any page if a device is destroyed while a frame is on its way.
                const request = window.requestAnimationFrame;
                const nextFrame = await new Promise((resolve) => (window.requestAnimationFrame = resolve));
                await new Promise((resolve) => setTimeout(resolve, 1500));
                const { device } = context.getConfiguration();
                device.destroy();
                await device.lost;
                window.requestAnimationFrame = request;
                return void request(nextFrame);
            }
            extension.loseContext();
            setTimeout(() => extension.restoreContext(), 500);
        };
        return context;
    };
}

/** Runs in the page before the site does. Each result in respond() then gets its lowest bit set. */
function breakArithmetic() {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function ({ code }) {
        return createShaderModule.call(this, {
            code: code.replace(/(fn respond[^]*?)\w+\.opaqueZero/, (_, before) => `${before}1u`),
        });
    };
}

for (const name of BROWSERS) {
    describe(name, () => {
        const browser = useBrowser(name);
        const backend = browser.hasWebGpu ? "gpu" : "cpu";
        const addressOf = (scene) => `?scene=${scene}&set=flock.count=${COUNT}`;
        // SwiftShader takes many seconds to compile a scene's kernels.
        const quickUnlessSwiftShader = name === "webgpu" ? SLOW : {};

        for (const scene of RUNS_ALL ? DRAWN : DRAWN.slice(0, 1)) {
            test(`${scene} is drawn as the program draws it`, async (t) => {
                const page = await browser.open(t, `${addressOf(scene)}&backend=cpu&show`, {
                    viewport: SIZE,
                });
                await until(async () => (await shown(page)).step > 20);
                await assertDrawnAsNatively(t, page, scene, await pause(page));
            });
        }

        test("trails that a camera circles are drawn as the program draws them", SLOW, async (t) => {
            // Past a certain number of strokes, a window would show fewer while its camera moves.
            const settings = ["view.trail_length=20"];
            const address = `${addressOf("ribbons")}&set=${settings}&backend=cpu&show`;
            const page = await browser.open(t, address, { viewport: SIZE });
            await until(async () => (await shown(page)).step > 60);
            await assertDrawnAsNatively(t, page, "ribbons", await pause(page), settings);
        });

        test("the cells of a 3D world are drawn as the program draws them", SLOW, async (t) => {
            const settings = [`rule.text=${SMOKE}`, "world.size=[40,30,40]", "view.size=1"];
            const query = new URLSearchParams(settings.map((setting) => ["set", setting]));
            const page = await browser.open(t, `${addressOf("slime")}&${query}&show`, { viewport: SIZE });
            await until(async () => (await shown(page)).backend === backend && (await shown(page)).step > 20);
            await assertDrawnAsNatively(t, page, "slime", await pause(page), settings);
        });

        test(
            "a lost device loses no step, and leaves the picture whole",
            quickUnlessSwiftShader,
            async (t) => {
                const options = { viewport: SIZE, prepare: (page) => page.evaluateOnNewDocument(keepDevice) };
                const page = await browser.open(t, `${addressOf("hunt")}&show`, options);
                await until(async () => (await shown(page)).backend === backend);
                const handedOver = (await shown(page)).step;
                await until(async () => (await shown(page)).step > handedOver + 10);
                await page.evaluate(() => window.loseDevice());
                await until(async () => (await shown(page).catch(() => ({}))).step > handedOver + 60);
                await until(async () => (await shown(page)).backend === backend);
                await assertDrawnAsNatively(t, page, "hunt", await pause(page));
            },
        );

        test("a lost device keeps an edit and its undo", SLOW, async (t) => {
            const prepare = (page) => page.evaluateOnNewDocument(keepDevice);
            const page = await browser.open(t, addressOf("classic"), { prepare });
            await until(async () => (await shown(page)).backend === backend);
            const unedited = (await shown(page)).toml;
            await set(page, "steer.cohesion", 2.75);
            const before = await pause(page);
            await page.evaluate(() => window.loseDevice());
            await until(() => page.evaluate(() => window.hasNewDevice));
            assert.equal((await shown(page)).hash, before.hash);
            await page.keyboard.press(" ");
            await until(async () => (await shown(page).catch(() => ({}))).step > before.step);
            assert.equal((await shown(page)).toml, before.toml);
            await chord(page, "Control", "z");
            assert.equal((await shown(page)).toml, unedited);
        });

        if (!browser.hasWebGpu) return;

        test("where no new device can be had, WebGL2 takes over with the edits", SLOW, async (t) => {
            const prepare = (page) => page.evaluateOnNewDocument(keepDevice);
            const page = await browser.open(t, `${addressOf("classic")}&backend=cpu`, { prepare });
            await set(page, "steer.cohesion", 2.75);
            const { toml } = await shown(page);
            const reloaded = new Promise((resolve) => page.once("load", resolve));
            await page.evaluate(() => {
                navigator.gpu.requestAdapter = async () => null;
                void window.loseDevice();
            });
            await reloaded;
            await ready(page);
            await until(async () => /No WebGPU/.test(await textOf(page, "#status")));
            assert.equal((await shown(page)).toml, toml);
        });

        test("a translator that does not arrive gives an error, and no endless wait", SLOW, async (t) => {
            browser.server.pages.set("glslang.wasm", "not WebAssembly");
            t.after(() => browser.server.pages.clear());
            const page = await browser.open(t, addressOf("classic"), { waits: false });
            await assert.rejects(
                page.evaluate(() => window.murmur.ready),
                /translator did not load/,
            );
            page.faults.length = 0;
        });

        test("an inexact GPU never steps the flock, and the page says so", SLOW, async (t) => {
            const prepare = (page) => page.evaluateOnNewDocument(breakArithmetic);
            const page = await browser.open(t, addressOf("classic"), { prepare });
            await until(async () => /failed its check/.test(await textOf(page, "#status")));
            const { step, hash, backend: stepper } = await shown(page);
            assert.equal(stepper, "cpu");
            assert.equal(hash, native("run", "classic", "--count", COUNT, "--steps", step).hash);
        });
    });
}
