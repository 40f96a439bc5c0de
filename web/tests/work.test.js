// The visitor's work survives reloads, other tabs and links.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { useBrowser } from "./harness.js";
import {
    click,
    openBeside,
    openEditor,
    placeOf,
    reload,
    set,
    shown,
    SLOW,
    textOf,
    until,
    widgets,
} from "./visitor.js";

const linkTo = (toml) => `#1${deflateSync(toml).toString("base64url")}`;
const cohesionOf = async (page) => Number(/^cohesion = (.*)$/m.exec((await shown(page)).toml)?.[1]);

/** Starts at the plain address, where edits are the visitor's own work. */
async function openOwn(browser, t, options) {
    const page = await browser.open(t, "?scene=flee", options);
    await click(page, "Scenes", "classic");
    await until(async () => (await shown(page)).name === "classic");
    assert.equal(await page.evaluate(() => location.search), "");
    return page;
}

/** Opens each draft from its picture, and returns their values. */
async function cohesionsOfDrafts(page) {
    const values = [];
    for (let index = 0; ; index++) {
        await click(page, "Scenes");
        await page.mouse.move(600, 300);
        await widgets(page);
        await page.mouse.wheel({ deltaY: 5000 });
        const card = (await widgets(page)).filter(({ name }) => name.startsWith("Unsaved "))[index];
        if (!card) return values.sort();
        await page.mouse.click(card.x, card.y);
        values.push(await cohesionOf(page));
    }
}

describe("the visitor's work", () => {
    const browser = useBrowser("webgl");

    test("a reload keeps an edit, and rule text that does not compile", async (t) => {
        const page = await openOwn(browser, t);
        await click(page, "Cohesion");
        const { toml } = await shown(page);
        await reload(page);
        assert.equal((await shown(page)).toml, toml);

        await openEditor(page);
        await page.keyboard.type("half a thought");
        await reload(page);
        await page.waitForSelector("#rule-error", { visible: true });
        await page.click("#rule-error");
        await until(async () => (await textOf(page, ".cm-content")).includes("half a thought"));
        assert.equal((await shown(page)).toml, toml);
    });

    test("a copied link carries the scene and its rule to another browser", async (t) => {
        const page = await browser.open(t, "?scene=reynolds&set=flock.count=200");
        await page
            .browserContext()
            .overridePermissions(new URL(page.url()).origin, ["clipboard-read", "clipboard-sanitized-write"]);
        await openEditor(page);
        await page.keyboard.sendCharacter("// <img src=x onerror=alert(1)> é");
        await page.click("#copy-link");
        await until(async () => (await textOf(page, "#toast")).includes("Link copied"));
        const link = await page.evaluate(() => navigator.clipboard.readText());
        const { toml } = await shown(page);
        assert.ok(toml.includes("onerror"));

        const other = await browser.open(t, link);
        assert.equal((await shown(other)).toml, toml);
        await openEditor(other);
        await until(async () =>
            (await textOf(other, ".cm-content")).includes("<img src=x onerror=alert(1)> é"),
        );
    });

    test("a link leaves the draft alone, and edits to the link's scene survive a reload", SLOW, async (t) => {
        const page = await openOwn(browser, t);
        await set(page, "steer.cohesion", 2);
        await page.evaluate((link) => (location.hash = link), linkTo("steer.cohesion = 3"));
        await until(async () => (await cohesionOf(page)) === 3);
        await reload(page);
        assert.equal(await cohesionOf(page), 3);
        await set(page, "steer.cohesion", 4);
        await reload(page);
        assert.equal(await cohesionOf(page), 4);
        const plain = await openBeside(page, "./");
        assert.equal(await cohesionOf(plain), 2);
        assert.deepEqual(await cohesionsOfDrafts(plain), [2, 4]);
    });

    test("two tabs keep their own drafts, and reloads leave no copies", SLOW, async (t) => {
        const first = await openOwn(browser, t);
        await set(first, "steer.cohesion", 2);
        const second = await openBeside(first, "./");
        assert.equal(await cohesionOf(second), 2);
        await set(second, "steer.cohesion", 3);
        await reload(second);
        await set(second, "steer.cohesion", 4);
        await first.bringToFront();
        await reload(first);
        assert.equal(await cohesionOf(first), 2);
        await second.close();
        const third = await openBeside(first, "./");
        await first.close();
        assert.deepEqual(await cohesionsOfDrafts(third), [2, 4]);
    });

    test("a preset is there at the next visit", SLOW, async (t) => {
        const page = await openOwn(browser, t);
        await set(page, "steer.cohesion", 2);
        await click(page, "Scenes", "Preset name");
        await page.keyboard.type("Mine\n");
        await placeOf(page, "Mine");
        const other = await openBeside(page, "?scene=flee");
        await click(other, "Scenes", "Mine");
        assert.equal(await cohesionOf(other), 2);
    });

    test("with storage refused, it says so, and a reload still keeps the edit", SLOW, async (t) => {
        const refuse = () => {
            for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
                Object.defineProperty(window, name, {
                    get() {
                        throw new DOMException("refused", "SecurityError");
                    },
                });
            }
        };
        const page = await openOwn(browser, t, { prepare: (opened) => opened.evaluateOnNewDocument(refuse) });
        await set(page, "steer.cohesion", 2);
        await until(async () => (await textOf(page, "#toast")).includes("cannot store"));
        await reload(page);
        assert.equal(await cohesionOf(page), 2);
    });

    test("a bad link is refused as text, and a costly one asks first", SLOW, async (t) => {
        const refused = await browser.open(t, `?scene=${encodeURIComponent("<b>bold</b>")}`);
        await refused.waitForSelector("dialog[open]");
        assert.match(await textOf(refused, "#dialog-text"), /no scene '<b>bold<\/b>'/);
        await refused.close();

        const page = await browser.open(t, linkTo("flock.count = 100001\nworld.size = [40000, 20000]"));
        await page.waitForSelector("dialog[open]");
        assert.notEqual((await shown(page)).name, "link");
        await page.click("#dialog-no");
        await reload(page);
        await (await page.waitForSelector("dialog[open] #dialog-yes")).click();
        await until(async () => (await page.evaluate(() => window.murmur.shown())).count === 100_001);
    });

    test("a hidden tab waits, and then carries on", SLOW, async (t) => {
        const page = await browser.open(t, "?scene=classic");
        const stepNow = async () => (await page.evaluate(() => window.murmur.shown())).step;
        await page.browserContext().newPage();
        await until(() => page.evaluate(() => document.hidden));
        const step = await stepNow();
        await sleep(1000);
        assert.equal(await stepNow(), step);
        await page.bringToFront();
        await until(async () => (await stepNow()) > step);
    });
});
