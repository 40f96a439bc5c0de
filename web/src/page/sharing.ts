// Text that the visitor takes away: a link, the HTML that embeds a scene, and a report.

import type { Device } from "../device";
import { addressOfLink } from "../link";
import type { Program } from "../program";
import { copy, offerToCopy, say } from "./dialogs";

async function linkToShown(program: Program): Promise<{ address: string; caveat: string }> {
    const link = JSON.parse(await program.call<string>("linkToShown")) as {
        fragment: string;
        caveat: string;
    };
    return { address: addressOfLink(link.fragment, location.href), caveat: link.caveat };
}

export async function copyLink(program: Program): Promise<void> {
    const { address, caveat } = await linkToShown(program);
    if (await copy("A link to this scene", address, caveat)) say(`Link copied. ${caveat}`);
}

export async function showEmbedCode(program: Program): Promise<void> {
    const { address, caveat } = await linkToShown(program);
    const code = `<iframe width="800" height="450" style="border: 0" title="A flock" allow="fullscreen; clipboard-write" src="${address.replace("#", "?show#")}"></iframe>`;
    await offerToCopy("Embed this scene", code, `Take out ?show to let visitors use the panel. ${caveat}`);
}

/** `lines` come from the program, and describe the scene, the check and the speed of a step. */
export function showReport(
    lines: string,
    device: Device,
    canvas: HTMLCanvasElement,
    secondsPerFrame: number,
): Promise<void> {
    const report = [
        lines,
        `Drawing: ${(1 / secondsPerFrame).toFixed(0)} frames a second at ${canvas.width} x ${canvas.height}`,
        `Adapter: ${device.adapter} (${device.api})`,
        `Browser: ${navigator.userAgent}`,
    ];
    return offerToCopy(
        "A report on this machine",
        report.join("\n"),
        "It is sent nowhere, unless you paste it somewhere.",
    );
}
