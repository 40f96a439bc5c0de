import {
    Bindings,
    type DrawCall,
    type Facts,
    Format,
    type Graphics,
    type Rectangle,
    type Resource,
    Restorable,
    Texel,
    type TextureShape,
    type Timestamp,
    type Work,
} from "../graphics";
import { Translator } from "../translator/client";
import type { Binding } from "../translator/translation";
import { Blitter } from "./blitter";
import { GpuBuffer, GpuReadback } from "./buffer";
import type { Context } from "./context";
import { GpuProgram } from "./program";
import { GpuTexture } from "./texture";
import { Clock } from "./timestamp";

/** Rows that are copied out of a texture start at multiples of this many bytes. */
const ROW_ALIGNMENT = 256;
/** The program runs at most this many frames ahead of the GPU. */
const FRAMES_IN_FLIGHT = 2;

/** The device on WebGPU. */
export class WebGpu implements Graphics<GpuBuffer, GpuTexture, GpuProgram> {
    readonly facts: Facts;
    readonly bindings = new Bindings<GpuBuffer, GpuTexture, GpuProgram>();
    private readonly translator = new Translator();
    private readonly blitter: Blitter;
    private readonly clock: Clock;
    private readonly canvasFormat: Restorable<GPUTextureFormat>;
    /** A canvas's own texture expires whenever the program waits, so a frame is drawn here first. */
    private screen: GpuTexture;
    private readonly frames: Work[] = [];
    /** These stand in for what is not bound, by Texel. */
    private readonly blankTables: GpuBuffer[];
    private readonly blankPictures: GpuTexture[];

    constructor(
        readonly life: Context,
        private readonly canvas: GPUCanvasContext,
        private readonly hasAlpha: boolean,
    ) {
        this.facts = life.facts;
        this.blitter = new Blitter(life);
        this.clock = new Clock(life);
        this.canvasFormat = new Restorable(life, () => {
            const format = navigator.gpu.getPreferredCanvasFormat();
            canvas.configure({
                device: life.device,
                format,
                alphaMode: hasAlpha ? "premultiplied" : "opaque",
            });
            return format;
        });
        const pixel = (format: Format) => new GpuTexture(life, this.blitter, { width: 1, height: 1, format });
        const texels = [Texel.Uint, Texel.Uvec2, Texel.Uvec4, Texel.Vec4];
        this.screen = pixel(Format.Rgba8);
        this.blankTables = texels.map((texel) => new GpuBuffer(life, 16, texel));
        this.blankPictures = texels.map((texel) =>
            pixel(texel === Texel.Vec4 ? Format.Rgba8 : Format.Rgba32Uint),
        );
    }

    flush(): void {
        this.life.submit();
    }

    placeFence(): Resource {
        return { work: this.life.finish(), destroy: () => undefined };
    }

    placeTimestamp(): Timestamp | undefined {
        return this.clock.place();
    }

    createBuffer(bytes: number, texel: Texel, contents?: Uint8Array<ArrayBuffer>): GpuBuffer | undefined {
        return bytes <= this.facts.largestStorageBlock
            ? new GpuBuffer(this.life, bytes, texel, contents)
            : undefined;
    }

    createTexture(shape: TextureShape): GpuTexture | undefined {
        const fits = Math.max(shape.width, shape.height) <= this.facts.largestPicture;
        return fits ? new GpuTexture(this.life, this.blitter, shape) : undefined;
    }

    createProgram(first: string, fragment?: string): GpuProgram {
        return new GpuProgram(
            this.life,
            this.translator,
            fragment === undefined ? [first] : [first, fragment],
        );
    }

    clearColor(alpha: number): void {
        this.target().pass({ clear: [0, 0, 0, alpha] });
    }

    clearDepth(): void {
        this.target().pass({ clear: "depth" });
    }

    copyTarget(from: GpuTexture, to: GpuTexture, color: boolean, depth: boolean): void {
        const [source, destination] = [from.parts.get(), to.parts.get()];
        if (source.color.sampleCount > destination.color.sampleCount) from.pass({ resolve: to });
        const commands = this.life.commands();
        const copy = (first?: GPUTexture, second?: GPUTexture) => {
            if (!first || first.sampleCount !== second?.sampleCount) return;
            commands.copyTextureToTexture({ texture: first }, { texture: second }, [
                first.width,
                first.height,
            ]);
        };
        if (color) copy(source.color, destination.color);
        if (depth) copy(source.depth, destination.depth);
    }

    showTarget(target: GpuTexture, area: Rectangle): void {
        const pass = this.target().pass({});
        pass.setViewport(...area, 0, 1);
        this.blitter.blit(target.parts.get().view, pass, "rgba8unorm");
    }

    dispatch(groups: [across: number, down: number] | { buffer: GpuBuffer; offset: number }): void {
        const program = this.bindings.program as GpuProgram;
        const written = program.translation.bindings.flatMap(
            (binding) =>
                (binding.kind === "storage" ? this.bindings.storage[binding.slot ?? 0] : undefined) ?? [],
        );
        const readable = (buffer: GpuBuffer) =>
            written.includes(buffer) ? buffer.asDuplicate() : buffer.forReading();
        const group = this.bindGroupOf(program, readable);
        const indirect = Array.isArray(groups)
            ? undefined
            : { buffer: readable(groups.buffer), offset: groups.offset };
        for (const buffer of written) buffer.forWriting();
        const pass = this.life.computePass();
        pass.setPipeline(program.computePipeline());
        pass.setBindGroup(0, group);
        if (indirect) pass.dispatchWorkgroupsIndirect(indirect.buffer, indirect.offset);
        else if (Array.isArray(groups)) pass.dispatchWorkgroups(...groups);
    }

    draw(call: DrawCall<GpuBuffer>): void {
        const program = this.bindings.program as GpuProgram;
        const group = this.bindGroupOf(program, (buffer) => buffer.forReading());
        const target = this.target();
        const { width, height } = target.shape;
        const pass = target.pass();
        pass.setPipeline(program.renderPipeline(call, target));
        pass.setBindGroup(0, group);
        pass.setViewport(...this.bindings.viewport, 0, 1);
        // Unlike OpenGL, WebGPU refuses a scissor that leaves the target.
        const [left, bottom, across, up] = call.scissor ?? [0, 0, width, height];
        if (left >= width || bottom >= height) return;
        pass.setScissorRect(left, bottom, Math.min(across, width - left), Math.min(up, height - bottom));
        if (call.blend) pass.setBlendConstant(Array<number>(4).fill(call.blend.constant));
        if (call.indices) {
            pass.setIndexBuffer(call.indices.forReading(), "uint32");
            if (call.command) pass.drawIndexedIndirect(call.command.forReading(), 0);
            else pass.drawIndexed(call.vertices, call.instances, call.firstVertex);
        } else if (call.command) {
            pass.drawIndirect(call.command.forReading(), 0);
        } else {
            pass.draw(call.vertices, call.instances, call.firstVertex);
        }
    }

    async readPixels(width: number, height: number, to: () => Uint8Array): Promise<void> {
        const texture = this.target().parts.get().color;
        const bytesPerRow = Math.ceil((4 * width) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
        const readback = new GpuReadback(this.life, bytesPerRow * height, (commands, buffer) =>
            commands.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
        );
        await readback.work.wait();
        const pixels = to();
        for (let row = 0; row < height; ++row) {
            readback.take(row * bytesPerRow, pixels.subarray(4 * width * row, 4 * width * (row + 1)));
        }
        readback.destroy();
    }

    async present(): Promise<void> {
        if (this.life.isLost) return;
        const format = this.canvasFormat.get();
        const to = this.canvas.getCurrentTexture().createView();
        this.blitter.blitOver(
            this.screen.parts.get().view,
            to,
            format,
            this.hasAlpha ? "flipAndPremultiply" : "flip",
        );
        this.frames.push(this.life.finish());
        this.translator.useSpareTime();
        if (this.frames.length > FRAMES_IN_FLIGHT) await this.frames.shift()?.wait();
    }

    private target(): GpuTexture {
        if (this.bindings.target) return this.bindings.target;
        const { width, height } = this.canvas.canvas;
        if (width !== this.screen.shape.width || height !== this.screen.shape.height) {
            this.screen.destroy();
            this.screen = new GpuTexture(this.life, this.blitter, { width, height, format: Format.Rgba8 });
        }
        return this.screen;
    }

    private bindGroupOf(program: GpuProgram, readable: (buffer: GpuBuffer) => GPUBuffer): GPUBindGroup {
        const values = program.uploadValues();
        const entries = program.translation.bindings.map((binding) => ({
            binding: binding.number,
            resource: binding.kind === "values" ? values : this.resourceOf(binding, program, readable),
        }));
        return this.life.device.createBindGroup({ layout: program.compiled.get().group, entries });
    }

    /** WebGPU refuses a stale binding of the wrong type even if it is never read, so a blank takes its place. */
    private resourceOf(
        { kind, name, slot: fixedSlot, texel }: Binding,
        program: GpuProgram,
        readable: (buffer: GpuBuffer) => GPUBuffer,
    ): GPUBindingResource {
        const { bindings } = this;
        const slot = fixedSlot ?? program.integer(name);
        const blank = this.blankTables[texel];
        const table = bindings.bufferTextures[slot]?.texel === texel ? bindings.bufferTextures[slot] : blank;
        switch (kind) {
            case "table":
                return { buffer: readable(table) };
            case "table in a texture":
                return table.asTexture();
            case "read-only storage":
                return { buffer: readable(bindings.storage[slot] ?? blank) };
            case "storage":
                return { buffer: (bindings.storage[slot] ?? blank).forReading() };
            case "uniforms":
                return { buffer: (bindings.uniforms[slot] ?? blank).forReading() };
            case "texture": {
                const picture = bindings.textures[slot];
                const isInteger = picture?.shape.format === Format.Rgba32Uint;
                const suits = picture && picture !== bindings.target && isInteger === (texel !== Texel.Vec4);
                return (suits ? picture : this.blankPictures[texel]).parts.get().view;
            }
            default:
                return this.blitter.sampler.get();
        }
    }
}
