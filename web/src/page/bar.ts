// The bar under the flock: a line that says what steps it, and the page's own buttons.

import { canvas, element, setText } from "./dom";
import { isPassive } from "./pointer";

/** What a frame returns. src/web/window_calls.cpp writes it. */
export interface Status {
    count: number;
    /** "waiting" means that the CPU steps until the GPU's kernels are ready. */
    stepper: "gpu" | "waiting" | "chosen" | "cpu";
    isThinned: boolean;
    isCompact: boolean;
    isShow: boolean;
    isWriting: boolean;
    shows: { panel: boolean; tools: boolean; scenes: boolean };
    canUndo: boolean;
    wantsText: boolean;
    isOverText: boolean;
    hasInput: boolean;
    messages: string;
}

function lineFor({ count, stepper, isThinned }: Status, api: string): string {
    const boids = `${count.toLocaleString("en")} ${count === 1 ? "boid" : "boids"}`;
    const fitted = isThinned ? ", to suit this machine" : "";
    if (stepper === "gpu") return `WebGPU steps ${boids}${fitted}.`;
    if (stepper === "waiting") return `The CPU steps ${boids} until the GPU is ready.`;
    if (api !== "WebGPU") return `No WebGPU: the CPU steps ${boids}${fitted}.`;
    if (stepper === "chosen") return `The CPU steps ${boids}${fitted}.`;
    return `The GPU failed its check: the CPU steps ${boids}${fitted}.`;
}

export function showStatus(status: Status, api: string): void {
    const line = element("status");
    setText(line, lineFor(status, api));
    line.classList.toggle("gpu", status.stepper === "gpu");
    // A screen reader cannot see the messages on the canvas.
    setText(element("messages"), status.messages);
    for (const [id, isShown] of Object.entries(status.shows)) {
        const button = element(id);
        if (button.getAttribute("aria-pressed") !== String(isShown))
            button.setAttribute("aria-pressed", String(isShown));
    }
    element<HTMLButtonElement>("undo").disabled = !status.canUndo;
    const { classList } = document.body;
    classList.toggle("compact", status.isCompact);
    classList.toggle("show", status.isShow);
    classList.toggle("passive", isPassive());
    canvas.style.cursor =
        status.isShow && document.fullscreenElement ? "none" : status.isOverText ? "text" : "";
}
