import { canSuspend, importsOf } from "./bridge";
import type { DeviceBuffer, DeviceProgram, Graphics, Resource } from "./graphics";
import { WebGl } from "./webgl/webgl";
import { Context } from "./webgpu/context";
import { WebGpu } from "./webgpu/webgpu";

export interface Device {
    api: "WebGPU" | "WebGL2";
    adapter: string;
    /** Returns the program's imports of the module "device". */
    imports(memory: () => ArrayBuffer): WebAssembly.ModuleImports;
}

/** A tab whose WebGPU has failed for good marks its history entry, so that a reload takes WebGL2. */
interface TabState {
    avoidsWebGpu?: boolean;
}

function deviceOf<Buffer extends DeviceBuffer, Texture extends Resource, Program extends DeviceProgram>(
    graphics: Graphics<Buffer, Texture, Program>,
): Device {
    const { api, renderer } = graphics.facts;
    return { api, adapter: renderer, imports: (memory) => importsOf(graphics, memory) };
}

/**
 * Opens WebGPU if the browser has it, and otherwise WebGL2. With `alpha`, the screen's straight alpha lets the
 * page show through. The canvas gets the event "devicegone" if WebGPU cannot go on after a loss.
 */
export async function openDevice(canvas: HTMLCanvasElement, options: { alpha: boolean }): Promise<Device> {
    const giveUp = () => {
        history.replaceState(
            { ...(history.state as object | null), avoidsWebGpu: true } satisfies TabState,
            "",
        );
        canvas.dispatchEvent(new Event("devicegone"));
    };
    if (canSuspend && !(history.state as TabState | null)?.avoidsWebGpu) {
        const context = await Context.open(giveUp);
        const screen = context && canvas.getContext("webgpu");
        if (screen) return deviceOf(new WebGpu(context, screen, options.alpha));
    }
    const gl = canvas.getContext("webgl2", {
        alpha: options.alpha,
        premultipliedAlpha: false,
        antialias: false,
        depth: false,
        powerPreference: "high-performance",
    });
    if (!gl) throw new Error("murmur needs WebGPU or WebGL2, and this browser offers neither.");
    return deviceOf(new WebGl(gl));
}
