// What every browser test shares: a file server on loopback, the three browsers, and the native program.
//
//     for (const name of BROWSERS) {
//         describe(name, () => {
//             const browser = useBrowser(name);
//             test("it starts", async (t) => {
//                 const page = await browser.open(t, "?scene=hunt");
//             });
//         });
//     }

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import puppeteer from "puppeteer-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE = process.env.MURMUR_SITE ?? path.join(ROOT, "build/web/site");
const MURMUR = process.env.MURMUR ?? path.join(ROOT, "build/release/murmur");

/** `scripts/web test all` sets this, and the slow tests look at it. */
export const RUNS_ALL = process.env.MURMUR_ALL === "1";
/** "webgl" is Chromium without WebGPU, and "webgpu" is Chromium with it. MURMUR_BROWSERS picks some. */
export const BROWSERS = (process.env.MURMUR_BROWSERS ?? "webgl,webgpu,firefox").split(",");
/** A software adapter can take this long to compile a scene's kernels. */
const PATIENCE_MILLISECONDS = 300_000;

/** The server knows nothing of .wasm, as many do not. */
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const FOLDER = "/some/folder/";

/**
 * Serves the site from a subfolder. `requested` lists the files asked for, and `pages` may be given further
 * files by name, such as a page with an iframe.
 */
export async function serveSite(port = 0, folder = FOLDER) {
    const requested = [];
    const pages = new Map();
    const server = http.createServer((request, response) => {
        const { pathname } = new URL(request.url, "http://127.0.0.1");
        const name = pathname.startsWith(folder) ? pathname.slice(folder.length) || "index.html" : undefined;
        const isInSite = fs.readdirSync(SITE).includes(name);
        if (!isInSite && !pages.has(name)) return response.writeHead(404).end();
        requested.push(name);
        response.writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" });
        response.end(pages.get(name) ?? fs.readFileSync(path.join(SITE, name)));
    });
    await once(server.listen(port, "127.0.0.1"), "listening");
    const close = () => server.close().closeAllConnections();
    return { url: `http://127.0.0.1:${server.address().port}${folder}`, requested, pages, close };
}

function findProgram(...names) {
    const folders = process.env.PATH.split(path.delimiter);
    const found = names
        .flatMap((name) => folders.map((folder) => path.join(folder, name)))
        .find(fs.existsSync);
    return found ?? assert.fail(`${names[0]} is not on the PATH; scripts/packages browsers installs it.`);
}

function launchChromium(withWebGpu) {
    const webGpu = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"];
    return puppeteer.launch({
        executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
        protocolTimeout: PATIENCE_MILLISECONDS,
        args: [
            ...(withWebGpu ? webGpu : ["--disable-blink-features=WebGPU"]),
            ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
            ...["--disable-background-networking", "--disable-component-update", "--disable-quic"],
            "--enable-logging=stderr",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            // Chromium refuses to start as root with its sandbox.
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        ],
    });
}

/** Firefox has WebGPU only with a display, so it gets one of its own, and Mesa's software Vulkan. */
async function launchFirefox() {
    const screen = spawn(findProgram("Xvfb"), ["-displayfd", "1", "-screen", "0", "1600x1000x24"], {
        stdio: ["ignore", "pipe", "ignore"],
    });
    try {
        const [display] = await once(screen.stdout, "data");
        const browser = await puppeteer.launch({
            browser: "firefox",
            executablePath: findProgram("firefox-esr", "firefox"),
            headless: false,
            protocolTimeout: PATIENCE_MILLISECONDS,
            env: { ...process.env, DISPLAY: `:${String(display).trim()}` },
            extraPrefsFirefox: {
                "dom.webgpu.enabled": true,
                "gfx.webgpu.ignore-blocklist": true,
                "webgl.force-enabled": true,
                // With no names to look up, it can reach nothing in the background.
                "network.dns.disabled": true,
                "network.captive-portal-service.enabled": false,
                "network.connectivity-service.enabled": false,
            },
        });
        browser.process().once("exit", () => screen.kill());
        return browser;
    } catch (error) {
        screen.kill();
        throw error;
    }
}

export function launchBrowser(name) {
    assert.ok(["webgl", "webgpu", "firefox"].includes(name), `There is no browser called ${name}.`);
    return name === "firefox" ? launchFirefox() : launchChromium(name === "webgpu");
}

/** Returns a list that gathers the page's console errors, uncaught errors, crash and requests to other hosts. */
function watchForFaults(page, url, browserLog) {
    const faults = [];
    page.on("error", () => {
        faults.push(`crash: the browser's log ends with\n${browserLog.join("").slice(-4000)}`);
        // Puppeteer would go on waiting for the dead tab's answers. The test may be closing it already.
        page.close().catch(() => {});
    });
    page.on("console", (message) => {
        if (process.env.MURMUR_CONSOLE) console.log(`[${message.type()}] ${message.text()}`);
        if (message.type() === "error") faults.push(`console: ${message.text()}`);
    });
    page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
    page.on("request", (request) => {
        const isLocal = /^(blob|data|about):/.test(request.url()) || request.url().startsWith(url);
        if (!isLocal) faults.push(`request: ${request.url()}`);
    });
    return faults;
}

/**
 * Starts a server and a browser for the tests of the enclosing `describe`. `open(t, address, options)` gives a page
 * with storage of its own, once `window.murmur.ready` has resolved. The test fails if `page.faults` is not empty
 * at its end. The options are `viewport`, `prepare(page)` to run before loading, and `waits: false`.
 */
export function useBrowser(name) {
    const shared = { name, hasWebGpu: name !== "webgl", open };
    const browserLog = [];
    before(async () => {
        shared.server = await serveSite();
        shared.browser = await launchBrowser(name);
        shared.browser.process().stderr.on("data", (text) => browserLog.push(text));
    });
    after(async () => {
        shared.server?.close();
        await shared.browser?.close();
    });

    async function open(
        t,
        address = "",
        { viewport = { width: 900, height: 600 }, prepare, waits = true } = {},
    ) {
        const context = await shared.browser.createBrowserContext();
        const page = await context.newPage();
        page.faults = watchForFaults(page, shared.server.url, browserLog);
        t.after(async () => {
            await context.close();
            // A test reports only its first error, and a fault may be the cause of that one.
            for (const fault of page.faults) t.diagnostic(fault);
            assert.deepEqual(page.faults, []);
        });
        page.setDefaultTimeout(PATIENCE_MILLISECONDS);
        await page.setViewport(viewport);
        await prepare?.(page);
        await page.goto(new URL(address, shared.server.url).href);
        if (waits) await page.evaluate(async () => void (await window.murmur.ready));
        return page;
    }
    return shared;
}

/** Runs the native program with --json. If it fails, the error's `stderr` has its message. */
export function native(...words) {
    const options = { encoding: "utf8", stdio: "pipe" };
    return JSON.parse(execFileSync(MURMUR, [...words.map(String), "--json"], options));
}

/** Returns a new folder, which is removed when the test ends. */
export function scratchFolder(t) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "murmur-"));
    t.after(() => fs.rmSync(folder, { recursive: true }));
    return folder;
}
