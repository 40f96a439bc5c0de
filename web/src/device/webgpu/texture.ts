import { Format, type Resource, Restorable, type TextureShape } from "../graphics";
import type { Blitter } from "./blitter";
import type { Context } from "./context";

export const DEPTH_FORMAT = "depth24plus";

function formatOf({ format, pixels }: TextureShape, features: GPUSupportedFeatures): GPUTextureFormat {
    const filters = features.has("float32-filterable");
    if (format === Format.Rgba8) return "rgba8unorm";
    if (format === Format.Rgba32Uint) return "rgba32uint";
    if (format === Format.R32Float) return filters ? "r32float" : "r16float";
    const wantsFullFloats =
        pixels !== undefined || (format === Format.Rgba32Float && features.has("float32-blendable"));
    return wantsFullFloats && filters ? "rgba32float" : "rgba16float";
}

interface Parts {
    color: GPUTexture;
    view: GPUTextureView;
    depth?: GPUTexture;
}

/** A texture or a target. Its rows are in OpenGL's order, because each vertex shader turns its picture over. */
export class GpuTexture implements Resource {
    readonly parts: Restorable<Parts>;

    constructor(
        private readonly context: Context,
        private readonly blitter: Blitter,
        readonly shape: TextureShape,
    ) {
        this.parts = new Restorable(context, () => this.make());
    }

    destroy(): void {
        this.context.retire(this.parts.peek()?.color);
        this.context.retire(this.parts.peek()?.depth);
    }

    /** Returns a pass that draws into it. `clear` and `resolve` each start a new one. */
    pass(start?: { clear?: GPUColor | "depth"; resolve?: GpuTexture }): GPURenderPassEncoder {
        const describe = (): GPURenderPassDescriptor => {
            const { view, depth } = this.parts.get();
            const clearValue = start?.clear === "depth" ? undefined : start?.clear;
            const resolveTarget = start?.resolve?.parts.get().view;
            return {
                colorAttachments: [
                    {
                        view,
                        resolveTarget,
                        clearValue,
                        loadOp: clearValue ? "clear" : "load",
                        storeOp: "store",
                    },
                ],
                depthStencilAttachment: depth && {
                    view: depth.createView(),
                    depthClearValue: 1,
                    depthLoadOp: start?.clear === "depth" ? "clear" : "load",
                    depthStoreOp: "store",
                },
            };
        };
        return this.context.renderPass(this, describe, start !== undefined);
    }

    private make(): Parts {
        const { device } = this.context;
        const { width, height, pixels, hasMipmaps, hasDepth, samples } = this.shape;
        const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
        const usage = RENDER_ATTACHMENT | COPY_SRC | COPY_DST;
        const common = { size: [width, height], sampleCount: Math.max(samples ?? 0, 1) };
        const format = formatOf(this.shape, device.features);
        const mipLevelCount = hasMipmaps ? 32 - Math.clz32(Math.max(width, height)) : 1;
        const color = device.createTexture({
            ...common,
            format,
            mipLevelCount,
            usage: usage | TEXTURE_BINDING,
        });
        if (pixels) {
            const stored = format.endsWith("16float") ? new Float16Array(pixels) : pixels;
            device.queue.writeTexture(
                { texture: color },
                stored,
                { bytesPerRow: stored.byteLength / height },
                common.size,
            );
        }
        const level = (baseMipLevel: number) => color.createView({ baseMipLevel, mipLevelCount: 1 });
        for (let index = 1; index < mipLevelCount; ++index)
            this.blitter.blitOver(level(index - 1), level(index), format);
        const depth = hasDepth ? device.createTexture({ ...common, format: DEPTH_FORMAT, usage }) : undefined;
        return { color, view: color.createView(), depth };
    }
}
