import { BuildError, Depth, DeviceProgram, type DrawCall, Restorable, Texel, Work } from "../graphics";
import type { Translator } from "../translator/client";
import type { Binding, Translation } from "../translator/translation";
import type { Context } from "./context";
import { DEPTH_FORMAT, type GpuTexture } from "./texture";

/** These are in the order of the Factor enum. */
const FACTORS: GPUBlendFactor[] = ["zero", "one", "one-minus-src-alpha", "constant"];

function layoutOf({ kind, texel }: Binding): Partial<GPUBindGroupLayoutEntry> {
    switch (kind) {
        case "values":
        case "uniforms":
            return { buffer: { type: "uniform" } };
        case "storage":
            return { buffer: { type: "storage" } };
        case "read-only storage":
        case "table":
            return { buffer: { type: "read-only-storage" } };
        case "table in a texture":
            return { texture: { sampleType: texel === Texel.Vec4 ? "unfilterable-float" : "uint" } };
        case "texture":
            return { texture: { sampleType: texel === Texel.Vec4 ? "float" : "uint" } };
        case "sampler":
            return { sampler: {} };
    }
}

function blendOf({
    source,
    destination,
    keepsAlpha,
}: NonNullable<DrawCall<unknown>["blend"]>): GPUBlendState {
    const color = { srcFactor: FACTORS[source], dstFactor: FACTORS[destination] };
    return { color, alpha: keepsAlpha ? { srcFactor: "zero", dstFactor: "one" } : color };
}

interface Compiled {
    modules: GPUShaderModule[];
    group: GPUBindGroupLayout;
    layout: GPUPipelineLayout;
    compute?: GPUComputePipeline;
    drawing: Map<string, GPURenderPipeline>;
}

export class GpuProgram extends DeviceProgram {
    readonly work: Work;
    translation: Translation = { stages: [], bindings: [], values: [], valuesSize: 0 };
    readonly compiled: Restorable<Compiled>;
    private readonly cancel: () => void;

    constructor(
        private readonly context: Context,
        translator: Translator,
        sources: string[],
    ) {
        super();
        this.compiled = new Restorable(context, () => this.compile());
        const job = translator.translate(sources);
        this.cancel = job.cancel;
        const build = async () => {
            const outcome = await job.outcome;
            if ("log" in outcome) return this.reject(outcome.stage, outcome.log);
            this.translation = outcome;
            await context.settle(this.check());
        };
        this.work = new Work(build(), job.hurry);
    }

    destroy(): void {
        this.cancel();
    }

    computePipeline(): GPUComputePipeline {
        const compiled = this.compiled.get();
        const { layout, modules } = compiled;
        return (compiled.compute ??= this.context.device.createComputePipeline({
            layout,
            compute: { module: modules[0] },
        }));
    }

    renderPipeline(call: DrawCall<unknown>, target: GpuTexture): GPURenderPipeline {
        const { layout, modules, drawing } = this.compiled.get();
        const { color, depth } = target.parts.get();
        const state = {
            // Turning the picture over reverses the winding.
            primitive: { frontFace: "cw", cullMode: call.cullsBackFaces ? "back" : "none" },
            multisample: { count: color.sampleCount },
            depthStencil: depth && {
                format: DEPTH_FORMAT,
                depthCompare: call.depth === Depth.Ignored ? "always" : "less",
                depthWriteEnabled: call.depth === Depth.TestedAndWritten,
            },
        } satisfies Partial<GPURenderPipelineDescriptor>;
        const targets = [{ format: color.format, blend: call.blend && blendOf(call.blend) }];
        const key = JSON.stringify([state, targets]);
        const pipeline =
            drawing.get(key) ??
            this.context.device.createRenderPipeline({
                ...state,
                layout,
                vertex: { module: modules[0] },
                fragment: { module: modules[1], targets },
            });
        drawing.set(key, pipeline);
        return pipeline;
    }

    /** Returns the block that holds the uniforms which GLSL declares singly. */
    uploadValues(): GPUBufferBinding {
        const { bytes, binding } = this.context.allocateUniforms(this.translation.valuesSize);
        for (const { name, offset } of this.translation.values) {
            const value = this.values.get(name) ?? 0;
            if (typeof value === "number") bytes.setInt32(offset, value, true);
            else value.forEach((float, index) => bytes.setFloat32(offset + 4 * index, float, true));
        }
        return binding;
    }

    private reject(stage: number, log: string): void {
        this.error = stage === 0 ? BuildError.FirstShader : BuildError.FragmentShader;
        this.log = log;
    }

    private compile(): Compiled {
        const { device } = this.context;
        const { stages, bindings } = this.translation;
        const { COMPUTE, VERTEX, FRAGMENT } = GPUShaderStage;
        const flags = stages.length === 1 ? [COMPUTE] : [VERTEX, FRAGMENT];
        const entries = bindings.map((each) => ({
            binding: each.number,
            visibility: flags[each.stage],
            ...layoutOf(each),
        }));
        const group = device.createBindGroupLayout({ entries });
        return {
            modules: stages.map((code) => device.createShaderModule({ code })),
            group,
            layout: device.createPipelineLayout({ bindGroupLayouts: [group] }),
            drawing: new Map(),
        };
    }

    /** Compiles in the background, and records why the browser rejects the program, if it does. */
    private async check(): Promise<void> {
        const { device } = this.context;
        device.pushErrorScope("validation");
        const compiled = this.compiled.get();
        const scope = device.popErrorScope();
        try {
            if (compiled.modules.length === 1) {
                const compute = { module: compiled.modules[0] };
                compiled.compute = await device.createComputePipelineAsync({
                    layout: compiled.layout,
                    compute,
                });
            }
        } catch (error) {
            if (error instanceof GPUPipelineError) this.reject(0, error.message);
        }
        const invalid = await scope;
        if (invalid) this.reject(0, invalid.message);
        // A lost device rejects anything, and its replacement may not.
        if (this.context.isLost || this.context.device !== device) this.error = BuildError.None;
    }
}
