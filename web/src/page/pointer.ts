// Mouse, pen and touch input, and the size of the canvas that their positions refer to.

import { canvas, focusFlock, isEmbedded } from "./dom";
import { type InputQueue, Kind } from "./input";

/** The bits of PointerEvent.buttons for the left, right and middle buttons, which GLFW numbers in that order. */
const BUTTON_BITS = [1, 2, 4];
/** What one notch of a wheel scrolls, by WheelEvent.deltaMode: pixels, lines or pages. */
const NOTCH = [100, 3, 1];
/** A pinch on a trackpad arrives as Ctrl and a wheel, in much smaller amounts. */
const PINCH_NOTCH = 18;

/** Only some browsers tell how many pixels the canvas really covers, when its size in them is not whole. */
let exactSize: ResizeObserverSize | undefined;
try {
    new ResizeObserver(([entry]) => (exactSize = entry.devicePixelContentBoxSize[0])).observe(canvas, {
        box: "device-pixel-content-box",
    });
} catch {
    // The size is then rounded.
}

/** Gives the canvas one pixel for each of the screen's. Call it just before a frame, as a change clears it. */
export function fitCanvas(): void {
    const box = canvas.getBoundingClientRect();
    const pixelsIn = (length: number, exact = 0) => {
        const estimate = length * devicePixelRatio;
        return Math.max(1, Math.abs(exact - estimate) <= 1 ? exact : Math.round(estimate));
    };
    const width = pixelsIn(box.width, exactSize?.inlineSize);
    const height = pixelsIn(box.height, exactSize?.blockSize);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
}

/** An embedded flock leaves the wheel and swipes to the page around it, until it is clicked. */
export function isPassive(): boolean {
    return isEmbedded && (!document.hasFocus() || document.body.classList.contains("show"));
}

/** `onClick` runs within the event of a tap or a click, so it may move the focus and raise a phone's keyboard. */
export function listenToPointer(input: InputQueue, onClick: (event: PointerEvent) => void): void {
    let buttons = 0;
    const addAt = (kind: Kind, event: PointerEvent) =>
        input.add(kind, event.pointerId, event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
    // A second button gives no event of its own, only a move.
    const followButtons = (now: number) => {
        BUTTON_BITS.forEach((bit, button) => {
            if ((buttons ^ now) & bit) input.addButton(button, (now & bit) !== 0);
        });
        buttons = now;
    };
    const listen = (type: "pointerdown" | "pointermove" | "pointerup" | "pointercancel", fingerKind: Kind) =>
        canvas.addEventListener(type, (event) => {
            const isMouse = event.pointerType === "mouse";
            if (type === "pointerdown" && event.isTrusted) canvas.setPointerCapture(event.pointerId);
            input.followModifiers(event);
            if (isMouse && type !== "pointercancel") addAt(Kind.Move, event);
            // A drag that began elsewhere is not a click here.
            if (isMouse && (buttons !== 0 || type === "pointerdown")) followButtons(event.buttons);
            if (!isMouse) addAt(fingerKind, event);
            if (type === (isMouse ? "pointerdown" : "pointerup")) onClick(event);
        });
    listen("pointerdown", Kind.FingerDown);
    listen("pointermove", Kind.FingerMove);
    listen("pointerup", Kind.FingerUp);
    listen("pointercancel", Kind.FingerCancel);
    canvas.addEventListener("pointerleave", (event) => {
        if (event.pointerType !== "mouse") return;
        followButtons(0);
        input.add(Kind.Leave);
    });
    // The browser would otherwise take the focus from the hidden text field, or start to scroll with the middle button.
    for (const type of ["mousedown", "contextmenu"])
        canvas.addEventListener(type, (event) => event.preventDefault());

    const onWheel = (event: WheelEvent) => {
        if (isPassive()) return;
        event.preventDefault();
        const isPinch = event.ctrlKey && event.deltaMode === 0 && Math.abs(event.deltaY) < PINCH_NOTCH;
        const notch = isPinch ? PINCH_NOTCH : NOTCH[event.deltaMode];
        input.add(Kind.Wheel, 0, -event.deltaX / notch, -event.deltaY / notch);
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
    if (!isEmbedded) focusFlock();
}
