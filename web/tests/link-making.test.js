// A link carries no files, so making one must do something about each kind.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { ROOT, native, useBrowser } from "./harness.js";
import { run } from "./runs.js";
import { SLOW, SONG, drop, filesWith, shown, until } from "./visitor.js";

const browser = useBrowser("webgl");
const TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const KEPT = 'model = "rule"\nrule.file = "counter.glsl"\nrule.sight = 70\nflock.count = 321\n';
const KNOT = '[[obstacle]]\nmesh = "builtin:knot"\n';
const TRACK = '[[track]]\nkey = "rule.sight"\nsound = "song.wav"\nvalues = [10, 90]\n';

test("a link takes in the rule's file, leaves out the others, and says so", SLOW, async (t) => {
    const files = filesWith(t, {
        "mine.toml": `${KEPT}terrain.image = "hills.pgm"\n[[obstacle]]\nmesh = "rock.obj"\n${KNOT}${TRACK}`,
        "counter.glsl": fs.readFileSync(path.join(ROOT, "tests/fixtures/counter.glsl")),
        "hills.pgm": fs.readFileSync(path.join(ROOT, "tests/fixtures/v1/hills.pgm")),
        "rock.obj": TETRAHEDRON,
        "song.wav": SONG,
    });
    const page = await browser.open(t, "?scene=classic");
    const { origin } = new URL(page.url());
    await page.browserContext().overridePermissions(origin, ["clipboard-read", "clipboard-sanitized-write"]);
    await drop(page, ...files);
    await until(async () => (await shown(page)).count === 321);
    await page.click("#copy-link");
    await page.waitForFunction(() =>
        document.body.innerText.includes(
            "leaves out obstacle.mesh, terrain.image, the tracks that follow a sound",
        ),
    );

    const { hash: fragment } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    const toml = String(inflateSync(Buffer.from(fragment.slice("#1".length), "base64url")));
    fs.writeFileSync(files[0], KEPT + KNOT);
    const expected = native("run", files[0], "--steps=20", "--backend=cpu");
    assert.equal((await run(page, { toml }, { steps: 20 })).hash, expected.hash);
});
