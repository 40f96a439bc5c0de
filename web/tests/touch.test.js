// The site on a phone, by touch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.js";
import { PHONE, placeOf, shown, SLOW, swipe, tap, widgetNames, widgets } from "./visitor.js";

const browser = useBrowser("webgl");
const open = (t) => browser.open(t, "?scene=classic", { viewport: PHONE });

test("the flock comes first, and fingers add boids, zoom and pick a scene", async (t) => {
    const page = await open(t);
    assert.deepEqual(await widgetNames(page), []);
    const overflows = (bar) =>
        [...bar.querySelectorAll("*")].some((part) => part.getBoundingClientRect().right > 360.5);
    assert.equal(await page.$eval("#bar", overflows), false);
    const { count } = await shown(page);

    await swipe(
        page,
        [
            [160, 280],
            [80, 280],
        ],
        [
            [200, 280],
            [280, 280],
        ],
    );
    const pinched = await shown(page);
    assert.ok(Math.abs(/zoom = ([\d.]+)/.exec(pinched.toml)[1] - 5) < 0.2, pinched.toml);
    assert.equal(pinched.count, count);
    await page.touchscreen.tap(180, 280);
    assert.ok((await shown(page)).count > count);

    await page.tap("#scenes");
    await tap(page, "flee");
    assert.equal((await shown(page)).name, "flee");
});

test("an upright drag scrolls the panel, and a sideways one moves a slider", SLOW, async (t) => {
    const page = await open(t);
    const { toml } = await shown(page);
    await page.tap("#panel");
    const { x, y } = await placeOf(page, "Sight");
    await swipe(page, [
        [x, y],
        [x + 40, y],
    ]);
    const changed = await shown(page);
    assert.notEqual(changed.toml, toml);
    await swipe(page, [
        [x, y],
        [x, y - 60],
    ]);
    assert.ok((await placeOf(page, "Sight")).y < y - 40);
    assert.equal((await shown(page)).toml, changed.toml);
    await page.tap("#undo");
    assert.equal((await shown(page)).toml, toml);
});

test("a tool works by finger, where the finger is", SLOW, async (t) => {
    const page = await open(t);
    await page.tap("#tools");
    await tap(page, "Rock");
    await page.tap("#panel");
    // The flock is now above the panel, and its middle is the world's.
    const panelTop = (await placeOf(page, "Tune")).y - 26;
    await page.touchscreen.tap(180, panelTop / 2);
    const [, x, y] = /\[\[obstacle\]\][^]*center = \[([\d.]+), ([\d.]+)\]/.exec((await shown(page)).toml);
    assert.ok(Math.hypot(x - 320, y - 180) < 10, `${x}, ${y}`);
});

test("an on-screen keyboard types into the panel", SLOW, async (t) => {
    const page = await open(t);
    await page.tap("#panel");
    await tap(page, "Search");
    await widgets(page);
    assert.equal(await page.evaluate(() => document.activeElement.id), "typing");
    // Such a keyboard sends no keys, and revises the word that it is composing.
    const session = await page.createCDPSession();
    await session.send("Input.imeSetComposition", { text: "curry", selectionStart: 5, selectionEnd: 5 });
    await session.send("Input.insertText", { text: "curl" });
    const names = await widgetNames(page);
    assert.ok(names.includes("Curl") && !names.includes("Count"), `${names}`);
});
