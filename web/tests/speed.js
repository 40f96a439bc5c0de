// Times a step in WebAssembly against one native thread. Run it on an idle machine:
//
//     node web/tests/speed.js [webgl|firefox] [SCENE...]

import assert from "node:assert/strict";
import { addBarePage } from "./bare-page.js";
import { launchBrowser, native, serveSite } from "./harness.js";

const STEPS = {
    valleys: 200,
    hunt: 300,
    title: 150,
    reef: 300,
    starlings: 40,
    reynolds: 400,
    murmuration: 20,
    million: 6,
};
/** The two take turns, and the best of each counts. The browser optimises the code during the first round. */
const ROUNDS = 5;

const [name = "webgl", ...chosen] = process.argv.slice(2);
const server = await serveSite();
const browser = await launchBrowser(name);
try {
    const page = await browser.newPage();
    await page.goto(server.url + (await addBarePage(server)));
    await page.evaluate(() => window.murmur.ready);
    console.log(`${await browser.version()}, against ${native("info").instruction_set}; milliseconds a step`);
    const rows = {};
    for (const scene of chosen.length > 0 ? chosen : Object.keys(STEPS)) {
        const options = { steps: STEPS[scene] ?? 100, backend: "cpu" };
        let [inWasm, onOneThread] = [Infinity, Infinity];
        for (let round = 0; round < ROUNDS; round++) {
            const there = await page.evaluate((...call) => window.murmur.run(...call), scene, options);
            const here = native("run", scene, "--steps", options.steps, "--backend=cpu", "--threads=1");
            assert.equal(there.hash, here.hash);
            inWasm = Math.min(inWasm, there.ms_per_step);
            onOneThread = Math.min(onOneThread, here.ms_per_step);
        }
        const rounded = (number) => Number(number.toPrecision(3));
        rows[scene] = {
            wasm: rounded(inWasm),
            native: rounded(onOneThread),
            ratio: rounded(inWasm / onOneThread),
        };
    }
    console.table(rows);
} finally {
    await browser.close();
    server.close();
}
