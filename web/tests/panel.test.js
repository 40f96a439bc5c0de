// The panel, the tools and the rule's editor, by mouse and keyboard.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BROWSERS, native, useBrowser } from "./harness.js";
import {
    chord,
    click,
    openEditor,
    placeOf,
    reload,
    set,
    shown,
    SLOW,
    textOf,
    until,
    widgetNames,
    widgets,
} from "./visitor.js";

for (const name of BROWSERS) {
    describe(name, () => {
        const browser = useBrowser(name);

        test("a visitor picks a scene, tunes it, adds boids and takes it all back", async (t) => {
            const page = await browser.open(t, "?scene=flee");
            await click(page, "Scenes", "classic");
            const opened = await shown(page);
            assert.equal(opened.name, "classic");
            await until(async () => (await shown(page)).step > opened.step);

            await click(page, "Cohesion");
            assert.match((await shown(page)).toml, /cohesion = /);
            await page.mouse.click(600, 300);
            assert.ok((await shown(page)).count > opened.count);
            await click(page, "Undo");
            await chord(page, "Control", "z");
            assert.equal((await shown(page)).toml, opened.toml);

            await click(page, "Surprise me");
            assert.notEqual((await shown(page)).toml, opened.toml);
            const stepper = browser.hasWebGpu ? /^WebGPU steps/ : /^No WebGPU: the CPU steps/;
            await until(async () => stepper.test(await textOf(page, "#status")));
        });

        test(
            "the flock follows a rule as it is typed, and an error shows at its line",
            name === "webgl" ? {} : SLOW,
            async (t) => {
                const page = await browser.open(t, "?scene=classic");
                const before = await shown(page);
                await openEditor(page);
                assert.equal((await shown(page)).toml, before.toml);
                await page.keyboard.type("uniform float mine = oops;");
                await until(async () => /'oops'/.test(await textOf(page, "#rule-error")));
                assert.equal(await textOf(page, ".cm-lintRange-error"), "oops");
                const line = await textOf(page, ".cm-lineNumbers .cm-activeLineGutter");
                assert.match(await textOf(page, "#rule-error"), new RegExp(`^Line ${line}: .*oops`));
                assert.equal((await shown(page)).toml, before.toml);

                for (let letter = 0; letter < "oops;".length; letter++)
                    await page.keyboard.press("Backspace");
                await page.keyboard.type("7.0;");
                await until(async () => (await shown(page)).toml.includes("mine = 7.0;"));
                await page.waitForSelector("#rule-error", { hidden: true });
                await page.keyboard.type(" // more");
                await until(async () => (await shown(page)).toml.includes("// more"));

                // One undo takes back all the typing, and the editor follows.
                await page.keyboard.press("Escape");
                await chord(page, "Control", "z");
                assert.equal((await shown(page)).toml, before.toml);
                assert.doesNotMatch(await textOf(page, ".cm-content"), /mine/);
            },
        );

        test("the check finds the flock exact, and the report says so", SLOW, async (t) => {
            const page = await browser.open(t, `?scene=classic&backend=${browser.hasWebGpu ? "gpu" : "cpu"}`);
            await click(page, "Measure", "Make a report");
            await page.waitForSelector("dialog[open]");
            const report = await page.$eval("#dialog-copy", (field) => field.value);
            assert.match(
                report,
                new RegExp(`Equal, bit for bit.* ${browser.hasWebGpu ? "gpu" : "cpu"} against`),
            );
            assert.match(report, /Speed: [\d.]+ ms a step/);
            assert.match(report, new RegExp(`Adapter: .+ \\(${browser.hasWebGpu ? "WebGPU" : "WebGL2"}\\)`));
        });
    });
}

describe("without WebGPU", () => {
    const browser = useBrowser("webgl");

    test("the keyboard alone picks a scene, types a value and leaves the canvas", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=flee");
        const press = async (...keys) => {
            for (const key of keys) {
                await page.keyboard.press(key);
                await widgets(page);
            }
        };
        await press("p", "ArrowDown", "ArrowDown", "Enter");
        assert.equal((await shown(page)).name, "valleys");
        await press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
        assert.equal((await shown(page)).name, "flee");
        await press("Escape", "Space");
        const { step, paused } = await shown(page);
        assert.ok(paused);
        await press("ArrowRight");
        assert.equal((await shown(page)).step, step + 1);

        await click(page, "Search");
        await page.keyboard.type("seedx");
        await press("Backspace");
        await click(page, "Seed");
        await chord(page, "Control", "a");
        await page.keyboard.type("4411");
        await press("Enter");
        assert.match((await shown(page)).toml, /^seed = 4411$/m);

        await page.evaluate(() =>
            addEventListener("keydown", (event) => event.defaultPrevented && (window.trapped = event.key)),
        );
        await chord(page, "Control", "l");
        await press("F6", "Tab");
        assert.equal(await page.evaluate(() => window.trapped), undefined);
        assert.equal(await page.evaluate(() => document.activeElement.id), "panel");
    });

    test("a large scene is thinned at its own density, unless its count is set", SLOW, async (t) => {
        const densityOf = ({ toml, count }) => {
            const [, width, height] = /size = \[([\d.]+), ([\d.]+)\]/.exec(toml);
            return count / (width * height);
        };
        const page = await browser.open(t, "?scene=million");
        const thinned = await shown(page);
        assert.ok(thinned.count < 100_000);
        assert.ok(Math.abs(densityOf(thinned) / (2 ** 20 / (36480 * 20520)) - 1) < 0.01);
        assert.match(await textOf(page, "#status"), /to suit this machine/);
        assert.equal((await shown(await browser.open(t, "?scene=valleys&set=flock.count=9000"))).count, 9000);
    });

    test("every built-in scene opens from its picture, and can start a rule", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=classic", { viewport: { width: 1500, height: 800 } });
        await openEditor(page);
        await click(page, "Scenes");
        const names = (await widgetNames(page)).filter((name) => /^[a-z]+$/.test(name));
        assert.ok(names.length >= 19, `${names}`);
        await page.keyboard.press("Escape");
        for (const name of names) {
            await click(page, "Scenes");
            await page.mouse.move(600, 400);
            while ((await placeOf(page, name)).y > 700) await page.mouse.wheel({ deltaY: 300 });
            await click(page, name);
            assert.equal((await shown(page)).name, name);
            if (await page.$("#rule-start:not([hidden])")) await page.click("#rule-start");
            await until(
                async () =>
                    /^model = "rule"/m.test((await shown(page)).toml) || (await textOf(page, "#rule-error")),
            );
            assert.equal(await textOf(page, "#rule-error"), "", name);
        }
    });

    test("the canvas follows the window's size and density, and clicks still land", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=classic");
        await page.setViewport({ width: 1000, height: 500, deviceScaleFactor: 1.5 });
        await click(page, "Pause");
        assert.ok((await shown(page)).paused);
        assert.equal(await page.$eval("#flock", (canvas) => canvas.width), 1500);
    });

    test(
        "a flock that would stall the page is paused, even after a reload, until it is lighter",
        SLOW,
        async (t) => {
            const page = await browser.open(t, "?scene=classic");
            await set(page, "steer.sight", 500);
            await set(page, "flock.count", 40_000);
            assert.ok((await shown(page)).paused);
            await reload(page);
            const { step, count } = await shown(page);
            assert.deepEqual([step, count], [0, 40_000]);
            assert.match(await textOf(page, "#messages"), /could stall/);
            await set(page, "flock.count", 100);
            await until(async () => (await shown(page)).step > 0);
        },
    );

    test("a show fills the screen with the flock alone, until fullscreen ends", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=classic");
        await click(page, "Show", "Start the show");
        await until(() => page.evaluate(() => document.fullscreenElement !== null));
        assert.deepEqual(await widgetNames(page), []);
        await page.evaluate(() => document.exitFullscreen());
        await until(async () => (await widgetNames(page)).includes("Start the show"));
    });

    test("the structure is measured, and a selected boid is explained", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=classic&set=flock.count=1000");
        await click(page, "Measure", "Structure", "Select");
        await page.mouse.click(620, 300);
        await until(async () => (await widgetNames(page)).includes("Follow"));
        assert.equal(await textOf(page, "#messages"), "");
    });

    test("no control is for the desktop alone", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=classic");
        const names = [];
        for (const tab of ["Measure", "Files", "Show"]) {
            await click(page, tab);
            names.push(...(await widgetNames(page)));
        }
        assert.ok(names.includes("Snapshot…") && names.includes("Add scene"));
        assert.deepEqual(
            names.filter((name) => ["GPU", "GIF", "Monitor", "Projector"].includes(name)),
            [],
        );
    });

    test("murmur.set changes the flock, and rejects with the command line's words", async (t) => {
        const page = await browser.open(t, "?scene=classic");
        await set(page, "steer.cohesion", 2.5);
        assert.match((await shown(page)).toml, /cohesion = 2.5/);
        for (const [key, value] of [
            ["steer.cohesoin", 2],
            ["flock.count", -1],
            ["view.color", "plaid"],
        ]) {
            const message = await page.evaluate(
                (...change) => window.murmur.set(...change).catch((error) => error.message),
                key,
                value,
            );
            assert.throws(
                () => native("run", "classic", "--steps", 0, "--set", `${key}=${value}`),
                ({ stderr }) => stderr.includes(message),
            );
        }
    });
});
