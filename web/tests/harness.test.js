// A fault in the browser must fail its test, and say what it was.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.js";
import { openQuietPage, run } from "./runs.js";

const browser = useBrowser("webgl");

test("a tab that crashes ends its runs, and is reported as a crash", async (t) => {
    const page = await openQuietPage(browser, t);
    const session = await page.createCDPSession();
    const endless = run(page, "classic", { steps: 1e9 });
    await Promise.all([
        assert.rejects(endless, { name: "TargetCloseError" }),
        assert.rejects(session.send("Page.crash")),
    ]);
    assert.match(page.faults.pop(), /^crash: /);
});
