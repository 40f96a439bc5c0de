import { Restorable } from "../graphics";
import type { Context } from "./context";

const SHADER = `
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Corner { @builtin(position) position: vec4f, @location(0) at: vec2f }

@vertex fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let at = vec2f(vec2u(index & 1, index >> 1)) * 2;
    return Corner(vec4f(at.x * 2 - 1, 1 - at.y * 2, 0, 1), at);
}

@fragment fn copy(corner: Corner) -> @location(0) vec4f {
    return textureSample(picture, smoothly, corner.at);
}

@fragment fn flip(corner: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(picture, smoothly, vec2f(corner.at.x, 1 - corner.at.y)).rgb, 1);
}

@fragment fn flipAndPremultiply(corner: Corner) -> @location(0) vec4f {
    let color = textureSample(picture, smoothly, vec2f(corner.at.x, 1 - corner.at.y));
    return vec4f(color.rgb * color.a, color.a);
}`;

export type BlitKind = "copy" | "flip" | "flipAndPremultiply";

/** Scales a texture over a pass's viewport, which WebGPU has no command for. */
export class Blitter {
    readonly sampler: Restorable<GPUSampler>;
    private readonly pipelines: Restorable<Map<string, GPURenderPipeline>>;

    constructor(private readonly context: Context) {
        this.sampler = new Restorable(context, () =>
            context.device.createSampler({ minFilter: "linear", magFilter: "linear" }),
        );
        this.pipelines = new Restorable(context, () => new Map<string, GPURenderPipeline>());
    }

    blit(
        from: GPUTextureView,
        pass: GPURenderPassEncoder,
        format: GPUTextureFormat,
        kind: BlitKind = "copy",
    ): void {
        const { device } = this.context;
        let pipeline = this.pipelines.get().get(kind + format);
        if (!pipeline) {
            const module = device.createShaderModule({ code: SHADER });
            const fragment = { module, entryPoint: kind, targets: [{ format }] };
            pipeline = device.createRenderPipeline({ layout: "auto", vertex: { module }, fragment });
            this.pipelines.get().set(kind + format, pipeline);
        }
        const entries = [from, this.sampler.get()].map((resource, binding) => ({ binding, resource }));
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.draw(3);
    }

    /** Replaces all of `to`, in a pass of its own. */
    blitOver(from: GPUTextureView, to: GPUTextureView, format: GPUTextureFormat, kind?: BlitKind): void {
        const pass = this.context.renderPass(to, () => ({
            colorAttachments: [{ view: to, loadOp: "clear", storeOp: "store" }],
        }));
        this.blit(from, pass, format, kind);
    }
}
