import { translate as translateWithNaga } from "naga-wasm";
import { protectPreciseResults } from "./precise";
import { prune } from "./prune";
import { parse, serialize } from "./spirv";
import type { Binding, Outcome } from "./translation";
import { BINDINGS_PER_STAGE, type Stage, toVulkan } from "./vulkan";
import { finishWgsl } from "./wgsl";

/** Compiles Vulkan GLSL to SPIR-V, or throws the compiler's messages. */
export type Compile = (glsl: string, stage: Stage) => Uint32Array;

/** Translates a compute shader, or a vertex and a fragment shader, from GLSL to WGSL. */
export function translate(sources: string[], compile: Compile): Outcome {
    const vulkan = toVulkan(sources);
    const names: Stage[] = sources.length === 1 ? ["compute"] : ["vertex", "fragment"];
    const stages: string[] = [];
    const bindings: Binding[] = [];
    for (const [stage, glsl] of vulkan.stages.entries()) {
        try {
            const module = parse(compile(glsl, names[stage]));
            prune(module);
            protectPreciseResults(module, stage * BINDINGS_PER_STAGE);
            const spirv = serialize(module);
            const declared = vulkan.bindings.filter((binding) => binding.stage === stage);
            const finished = finishWgsl(
                translateWithNaga({ from: "spirv", to: "wgsl", source: spirv }),
                declared,
            );
            stages.push(finished.wgsl);
            bindings.push(...finished.bindings);
        } catch (error) {
            return { stage, log: error instanceof Error ? error.message : String(error) };
        }
    }
    return { ...vulkan, stages, bindings };
}
