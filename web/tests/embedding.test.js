// The site inside another page, and the options of its address.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.js";
import { openBeside, pixelsOf, ready, set, shown, SLOW, textOf, until, widgetNames } from "./visitor.js";

const browser = useBrowser("webgl");

test("an embedded flock takes neither the focus, the wheel nor the visitor's draft", SLOW, async (t) => {
    const frameTag = '<iframe src="./" width="800" height="450"></iframe>';
    browser.server.pages.set(
        "host.html",
        `<link rel="icon" href="data:,"><input autofocus><br>${frameTag}<p style="height: 200vh">`,
    );
    const page = await browser.open(t);
    await set(page, "steer.cohesion", 2);
    await page.goto(`${browser.server.url}host.html`);
    const frame = await (await page.$("iframe")).contentFrame();
    await ready(frame);
    await set(frame, "steer.cohesion", 3);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");

    await page.mouse.move(600, 250);
    await page.mouse.wheel({ deltaY: 20 });
    await until(() => page.evaluate(() => scrollY > 0));
    const { toml } = await shown(frame);
    assert.doesNotMatch(toml, /zoom/);
    await page.mouse.click(600, 250, { button: "right" });
    await page.mouse.wheel({ deltaY: -100 });
    await until(async () => /zoom/.test((await shown(frame)).toml));

    assert.match((await shown(await openBeside(page, "./"))).toml, /cohesion = 2/);
});

test("?show has only the flock, and ?alpha lets the page through", SLOW, async (t) => {
    const address = "?show&scene=classic";
    const opaqueShareOf = async (page) => {
        const alphas = pixelsOf(await page.screenshot({ omitBackground: true }), "rgba").filter(
            (_, index) => index % 4 === 3,
        );
        return alphas.filter((alpha) => alpha > 127).length / alphas.length;
    };
    const page = await browser.open(t, address);
    assert.deepEqual(await widgetNames(page), []);
    assert.equal(await page.$eval("#flock", (canvas) => canvas.height), 600);
    assert.equal(await opaqueShareOf(page), 1);
    const boids = await opaqueShareOf(await browser.open(t, `${address}&alpha`));
    assert.ok(boids > 0 && boids < 0.1, `${boids}`);
});

test("a backend that cannot be had is explained, and so is a browser that cannot draw", SLOW, async (t) => {
    const page = await browser.open(t, "?scene=classic&backend=gpu");
    assert.match(await textOf(page, "#toast"), /needs WebGPU/);
    assert.equal((await shown(page)).backend, "cpu");

    const prepare = (opened) =>
        opened.evaluateOnNewDocument(() => (HTMLCanvasElement.prototype.getContext = () => null));
    const blind = await browser.open(t, "", { prepare, waits: false });
    await assert.rejects(ready(blind), /WebGPU or WebGL2/);
    assert.match(await textOf(blind, "#cover-text"), /WebGPU or WebGL2/);
});
