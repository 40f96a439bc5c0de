// The queue of input events that each frame hands to the program.

/** These are in the order of PageEvent::Kind, in src/app/browser/canvas_window.h. */
export enum Kind {
    Move,
    Leave,
    Button,
    Wheel,
    Key,
    Letter,
    FingerDown,
    FingerMove,
    FingerUp,
    FingerCancel,
}

// The program uses GLFW's codes on every system.
const RELEASE = 0;
const PRESS = 1;
const REPEAT = 2;
const SHIFT = { key: 340, bit: 1 };
const CONTROL = { key: 341, bit: 2 };

type Modifiers = Pick<KeyboardEvent, "shiftKey" | "ctrlKey" | "metaKey">;

export class InputQueue {
    private numbers: number[] = [];
    private modifiers = 0;

    add(kind: Kind, which = 0, x = 0, y = 0): void {
        this.numbers.push(kind, which, x, y);
    }

    addButton(button: number, isDown: boolean): void {
        this.add(Kind.Button, button, isDown ? PRESS : RELEASE);
    }

    /** Adds a press and its release, because a Mac sends no release while Command is down. */
    addKey(key: number, repeats = false): void {
        this.add(Kind.Key, key, repeats ? REPEAT : PRESS, this.modifiers);
        this.add(Kind.Key, key, RELEASE, this.modifiers);
    }

    addText(text: string): void {
        for (const letter of text) this.add(Kind.Letter, letter.codePointAt(0));
    }

    /** Call this with every event, since a modifier may have changed while another window had the focus. */
    followModifiers(event?: Modifiers): void {
        const before = this.modifiers;
        this.modifiers =
            (event?.shiftKey ? SHIFT.bit : 0) | (event?.ctrlKey || event?.metaKey ? CONTROL.bit : 0);
        for (const { key, bit } of [SHIFT, CONTROL]) {
            if ((before ^ this.modifiers) & bit)
                this.add(Kind.Key, key, this.modifiers & bit ? PRESS : RELEASE, this.modifiers);
        }
    }

    take(): Uint8Array {
        return new Uint8Array(Float64Array.from(this.numbers.splice(0)).buffer);
    }
}
