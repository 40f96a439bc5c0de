// The worker that translates shaders. Each message is a program's sources, and gets an Outcome in reply.

import loadGlslang from "@webgpu/glslang/dist/web-devel/glslang.js";
import { init as loadNaga } from "naga-wasm";
import { type Compile, translate } from "./translate";

// glslang gives its messages only to the console.
const messages: string[] = [];
console.log = console.warn = (line: string) => messages.push(line);

const loading = Promise.all([
    loadGlslang(),
    loadNaga({ module_or_path: new URL("naga.wasm", import.meta.url) }),
]);

self.onmessage = async ({ data: sources }: MessageEvent<string[]>) => {
    try {
        const [glslang] = await loading;
        const compile: Compile = (glsl, stage) => {
            messages.length = 0;
            try {
                return glslang.compileGLSL(glsl, stage, false);
            } catch {
                throw new Error(messages.join("\n"));
            }
        };
        self.postMessage(translate(sources, compile));
    } catch (error) {
        self.postMessage({ stage: 0, log: `the shader translator failed: ${String(error)}` });
    }
};
