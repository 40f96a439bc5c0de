// Starts the site, and gives scripts `window.murmur`. docs/browser.md describes both.

import { openDevice } from "./device";
import { showFailure, showProgress, uncover } from "./page/cover";
import { complain } from "./page/dialogs";
import { canvas, messageOf } from "./page/dom";
import { filmFormats } from "./page/film";
import { Page } from "./page/page";
import { Store } from "./page/store";
import { loadProgram } from "./program";
import { run, type RunOptions, type Source, textOfValue, type Value } from "./run";

/** The reference is not among these, because it compares every pair and a link could stall the page with it. */
const BACKENDS = ["auto", "gpu", "cpu"];
const query = new URL(location.href).searchParams;

/** A backend that cannot be had is explained, and the flock runs all the same. */
function backendFor(api: string): string {
    const backend = query.get("backend") ?? "auto";
    if (!BACKENDS.includes(backend))
        complain(`The backend must be one of ${BACKENDS.join(", ")}, not '${backend.slice(0, 60)}'.`);
    else if (backend === "gpu" && api !== "WebGPU")
        complain("backend=gpu needs WebGPU, which murmur cannot use in this browser. The CPU steps instead.");
    else return backend;
    return "auto";
}

async function start(): Promise<Page> {
    const isShow = query.has("show");
    const isTransparent = query.has("alpha");
    document.body.classList.toggle("show", isShow);
    document.body.classList.toggle("transparent", isTransparent);
    let page!: Page;
    const loading = loadProgram(async (program) => {
        const device = await opening;
        const mayFillScreen = Boolean(document.fullscreenEnabled);
        page = new Page(program, device, {
            backend: backendFor(device.api),
            isShow,
            isTransparent,
            mayFillScreen,
        });
        return { device: device.imports(() => program.memory()), page: page.imports() };
    }, showProgress);
    // These two go on while the program downloads.
    const opening = openDevice(canvas, { alpha: isTransparent });
    const [program, store] = await Promise.all([loading, Store.open(), opening]);
    await page.open(store);
    document.fonts.add(new FontFace("Panel", await program.call<Uint8Array<ArrayBuffer>>("typeface")));
    uncover();
    // Asking for the encoders is slow, so it waits until the flock is on show.
    setTimeout(
        () =>
            void filmFormats()
                .then(({ mp4, webm }) => program.call("allowFilms", mp4, webm))
                .catch(complain),
    );
    page.flock
        .run()
        .catch((error: unknown) =>
            showFailure(`murmur has stopped: ${messageOf(error)}. A reload brings back your edits.`),
        );
    return page;
}

const started = start();
const ready = started.then(() => {});
ready.catch((error: unknown) => showFailure(messageOf(error)));

const murmur = {
    ready,
    run: async (source: Source, options?: RunOptions) => run((await started).program, source, options),
    async set(key: string, value: Value): Promise<void> {
        if (typeof key !== "string" || value === undefined || value === null)
            throw new TypeError('set takes a key and its value, such as set("steer.cohesion", 2)');
        const page = await started;
        await page.program.call("setShown", key, textOfValue(value), !page.isDisplay);
    },
    shown: async () => JSON.parse(await (await started).program.call<string>("describeShown")) as unknown,
    widgets: async () => (await started).flock.widgets(),
};
Object.assign(window, { murmur });
