// Runs the flock on the canvas, a frame at a time. src/web/window_calls.cpp is the other side.

import type { Device } from "../device";
import { type Program, ProgramError } from "../program";
import { showStatus, type Status } from "./bar";
import { complain } from "./dialogs";
import { canvas, element, focusFlock, isEmbedded } from "./dom";
import { InputQueue } from "./input";
import { Keyboard } from "./keyboard";
import { fitCanvas, listenToPointer } from "./pointer";

/** The page gives up after this many frames in a row have failed. */
const MOST_FAILED_FRAMES = 20;
const coarsePointer = matchMedia("(pointer: coarse)");

function nextFrame(): Promise<number> {
    return new Promise((resolve) => requestAnimationFrame(resolve));
}

export class ShownFlock {
    status?: Status;
    /** The mean of the recent frames. */
    secondsPerFrame = 1 / 60;
    /** Each frame waits for this, so that a film's frames are not drawn faster than they are encoded. */
    backlog: () => Promise<void> | undefined = () => undefined;
    private readonly input = new InputQueue();
    private readonly keyboard = new Keyboard(this.input);
    private isInView = true;
    private frames = 0;

    constructor(
        private readonly program: Program,
        private readonly device: Device,
    ) {
        listenToPointer(this.input, (event) => this.keyboard.onClick(event));
        for (const name of ["scenes", "panel", "tools", "surprise", "undo"]) {
            element(name).onclick = () => {
                program.call("press", name).catch(complain);
                focusFlock();
            };
        }
        // An embedded flock rests while it is scrolled out of view.
        if (isEmbedded)
            new IntersectionObserver(
                (entries) => (this.isInView = entries.at(-1)?.isIntersecting ?? true),
            ).observe(canvas);
    }

    async drawFrame(seconds: number): Promise<void> {
        fitCanvas();
        const isFullscreen = Boolean(document.fullscreenElement);
        const answer = await this.program.call<string>(
            "frame",
            seconds,
            canvas.width,
            canvas.height,
            devicePixelRatio,
            isFullscreen,
            coarsePointer.matches,
            this.input.take(),
        );
        this.status = JSON.parse(answer) as Status;
        this.frames++;
        this.keyboard.follow(this.status.wantsText, this.status.isOverText);
        showStatus(this.status, this.device.api);
    }

    /** Draws frames for as long as the page is open. It rejects if the program crashes. */
    async run(): Promise<never> {
        let last = await nextFrame();
        for (let failures = 0; ;) {
            await this.backlog();
            // The browser gives no frames to a hidden tab, so the flock waits there.
            const now = await nextFrame();
            const seconds = (now - last) / 1000;
            last = now;
            if (!this.isInView) continue;
            this.secondsPerFrame += 0.1 * (Math.min(seconds, 2) - this.secondsPerFrame);
            try {
                await this.drawFrame(seconds);
                failures = 0;
            } catch (error) {
                if (!(error instanceof ProgramError) || ++failures > MOST_FAILED_FRAMES) throw error;
                complain(error);
            }
        }
    }

    /** Returns the middle of each control on the canvas, in CSS pixels, once all earlier input has had its effect. */
    async widgets(): Promise<{ name: string; x: number; y: number }[]> {
        await this.program.call("listWidgets");
        // A window is laid out in the frame after the one that opens it.
        const SETTLING_FRAMES = 3;
        for (let settled = this.frames + SETTLING_FRAMES; this.frames < settled; await nextFrame()) {
            if (this.status?.hasInput) settled = this.frames + SETTLING_FRAMES;
        }
        const lines = await this.program.call<string>("listWidgets");
        return [...lines.matchAll(/^(\S+) (\S+) (.*)$/gm)].map(([, x, y, name]) => ({
            name,
            x: Number(x) / devicePixelRatio,
            y: Number(y) / devicePixelRatio,
        }));
    }
}
