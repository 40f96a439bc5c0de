// Keys and text. A hidden field has the focus while the panel takes text, so that on-screen keyboards, input
// methods and pasting all work.

import { canvas, element, focusFlock } from "./dom";
import type { InputQueue } from "./input";

/** GLFW's codes for the keys that the program uses. A letter or a digit has the code of its capital. */
const NAMED_KEYS: Record<string, number | undefined> = {
    " ": 32,
    "/": 47,
    "?": 47,
    Escape: 256,
    Enter: 257,
    Tab: 258,
    Backspace: 259,
    Delete: 261,
    ArrowRight: 262,
    ArrowLeft: 263,
    ArrowDown: 264,
    ArrowUp: 265,
    Home: 268,
    End: 269,
};
const BACKSPACE = 259;
/** With Ctrl, the program gets only these letters. The rest are the browser's shortcuts. */
const CONTROL_LETTERS = "ZYOS";
const CONTROL_LETTERS_IN_TEXT = "ZYACX";
/** An on-screen keyboard reports Backspace only by shortening the field, so the field is never empty. */
const FILLER = " ".repeat(64);

function codeOf(event: KeyboardEvent): number | undefined {
    if (/^[a-z]$/i.test(event.key)) return event.key.toUpperCase().charCodeAt(0);
    // Digits go by their place, and so do the letters of a keyboard for another alphabet.
    const place = /^(?:Digit|Key)(.)$/.exec(event.code)?.[1];
    return NAMED_KEYS[event.key] ?? place?.charCodeAt(0);
}

export class Keyboard {
    private readonly field = element<HTMLInputElement>("typing");
    private known = FILLER;
    private wantsText = false;
    private isOverText = false;

    constructor(private readonly input: InputQueue) {
        addEventListener("keydown", (event) => this.onKeyDown(event));
        addEventListener("keyup", (event) => input.followModifiers(event));
        addEventListener("blur", () => input.followModifiers());
        this.field.addEventListener("input", (event) => this.onInput((event as InputEvent).isComposing));
        this.field.addEventListener("compositionend", () => this.onInput(false));
    }

    /** Call this after each frame. */
    follow(wantsText: boolean, isOverText: boolean): void {
        const focused = document.activeElement;
        if (wantsText && focused === canvas && document.hasFocus()) this.focusField();
        if (this.wantsText && !wantsText && focused === this.field) focusFlock();
        this.wantsText = wantsText;
        this.isOverText = isOverText;
    }

    /** An iPhone shows its keyboard only for a field that is focused within the tap. */
    onClick(event: PointerEvent): void {
        // The browser keeps the focused field in view above the keyboard.
        this.field.style.top = `${event.offsetY}px`;
        if (this.isOverText) this.focusField();
        else focusFlock();
    }

    private focusField(): void {
        this.refill();
        this.field.focus({ preventScroll: true });
    }

    private refill(): void {
        this.field.value = this.known = FILLER;
        this.field.setSelectionRange(FILLER.length, FILLER.length);
    }

    private onInput(isComposing: boolean): void {
        const before = [...this.known];
        const now = [...this.field.value];
        let same = 0;
        while (same < before.length && before[same] === now[same]) same++;
        // Ctrl is still down after a paste, and the panel would ignore the letters.
        this.input.followModifiers();
        for (let index = same; index < before.length; index++) this.input.addKey(BACKSPACE);
        this.input.addText(now.slice(same).join(""));
        this.known = this.field.value;
        if (!isComposing) this.refill();
    }

    private isForProgram(event: KeyboardEvent, code: number): boolean {
        const isLetter = code >= 48 && code <= 90;
        if (event.altKey) return false;
        if (event.ctrlKey || event.metaKey) {
            const letter = String.fromCharCode(code);
            if (!isLetter) return this.wantsText && code >= BACKSPACE;
            if (event.shiftKey && letter !== "Z") return false;
            return (this.wantsText ? CONTROL_LETTERS_IN_TEXT : CONTROL_LETTERS).includes(letter);
        }
        // Tab moves on to the page's buttons, so that the keyboard is never trapped.
        if (event.key === "Tab") return this.wantsText;
        if (event.target instanceof HTMLButtonElement) return event.key !== " " && event.key !== "Enter";
        return event.target !== this.field || event.key.length > 1;
    }

    private onKeyDown(event: KeyboardEvent): void {
        const isElsewhere = event.target instanceof Element && event.target.closest("dialog, aside, #cover");
        if (isElsewhere || event.isComposing || ["Process", "Unidentified", "Dead"].includes(event.key))
            return;
        this.input.followModifiers(event);
        const code = codeOf(event);
        if (code !== undefined && this.isForProgram(event, code)) {
            event.preventDefault();
            this.input.addKey(code, event.repeat);
        }
        // Typing may follow a click before the next frame has moved the focus to the field.
        const isPlain = !event.ctrlKey && !event.metaKey && event.key.length === 1;
        if (isPlain && event.target !== this.field) this.input.addText(event.key);
    }
}
