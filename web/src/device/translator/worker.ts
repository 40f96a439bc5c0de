// The worker that translates shaders. Each message is a program's sources, and gets an Outcome in reply.

import loadGlslang from "@webgpu/glslang/dist/web-devel/glslang.js";
import { init as loadNaga } from "naga-wasm";
import { type Compile, translate } from "./translate";

// glslang gives its messages only to the console.
const messages: string[] = [];
console.log = console.warn = (line: string) => messages.push(line);

/** A compiler's first use is by far its slowest, so it gets these while the program is still loading. */
const WARM_UP = [
    "uniform usamplerBuffer words;\nout vec4 color;\nvoid main() { gl_Position = color = sin(vec4(texelFetch(words, 0))); }",
    "in vec4 color;\nout vec4 fragment;\nvoid main() { fragment = color.a > 0.0 ? color : -color; }",
];

async function load(): Promise<Compile> {
    const [glslang] = await Promise.all([
        loadGlslang(),
        loadNaga({ module_or_path: new URL("naga.wasm", import.meta.url) }),
    ]);
    const compile: Compile = (glsl, stage) => {
        messages.length = 0;
        try {
            return glslang.compileGLSL(glsl, stage, false);
        } catch {
            throw new Error(messages.join("\n"));
        }
    };
    translate(WARM_UP, compile);
    return compile;
}

// If its file does not arrive, glslang throws from a promise of its own and would leave the page waiting.
self.onunhandledrejection = ({ reason }) => reportError(reason);
const loading = load();

self.onmessage = async ({ data: sources }: MessageEvent<string[]>) => {
    try {
        self.postMessage(translate(sources, await loading));
    } catch (error) {
        self.postMessage({ stage: 0, log: `the shader translator failed: ${String(error)}` });
    }
};
