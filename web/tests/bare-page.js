// A page with the site's program and nothing else: no device, no panel and no flock on show. It lets a test
// reach link.ts directly, and a benchmark have the processor to itself.

import { build } from "esbuild";
import path from "node:path";
import { ROOT, SITE } from "./harness.js";

const SCRIPT = `
    import { assessLink, readLink } from "./link";
    import { loadProgram } from "./program";
    import { run } from "./run";

    const absent = new Proxy({}, { get: (_, name) => () => { throw new Error(name + " is not in this page"); } });
    const ready = loadProgram(() => ({ device: absent, page: absent }), () => {}).then((program) => {
        window.murmur.run = (source, options) => run(program, source, options);
        window.murmur.assess = (address) => assessLink(program, readLink(new URL(address, location).href));
        window.murmur.files = program.files;
    });
    window.murmur = { ready };
`;

/** Adds the page to a server from serveSite(), and returns its address within the site. */
export async function addBarePage(server) {
    const { outputFiles } = await build({
        stdin: { contents: SCRIPT, resolveDir: path.join(ROOT, "web/src") },
        alias: { "murmur-engine": path.join(SITE, "../program/murmur.js") },
        define: { WASM_BYTES: "1", WASM_VERSION: '""' },
        bundle: true,
        format: "esm",
        write: false,
    });
    server.pages.set("bare.js", outputFiles[0].text);
    server.pages.set(
        "bare.html",
        '<link rel="icon" href="data:,"><script type="module" src="bare.js"></script>',
    );
    return "bare.html";
}
