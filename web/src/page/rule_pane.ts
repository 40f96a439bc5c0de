// The pane beside the flock in which a rule is edited. src/app/browser/rule_editing.h is the other side.

import type { Program } from "../program";
import { complain } from "./dialogs";
import { element, focusFlock, setText } from "./dom";
import type { Mistake, RuleEditor } from "./rule_editor";

/** The flock gets the text once typing has paused for this long. */
const PAUSE_MS = 250;

/** The compiler's errors have the form "rule:LINE:COLUMN: message", followed by that line and a caret. */
function mistakeIn(error: string): Mistake | undefined {
    if (error === "") return undefined;
    const [, line, column, message] = /rule:(\d+):(\d+): (.*)/.exec(error) ?? [];
    return message ? { place: { line: Number(line), column: Number(column) }, message } : { message: error };
}

export class RulePane {
    private readonly pane = element("rule");
    private editor?: RuleEditor;
    private loading?: Promise<void>;
    private text = "";
    private model = "rule";
    private error = "";
    private timer?: number;

    constructor(private readonly program: Program) {
        element("rule-close").onclick = () => this.close();
        element("rule-start").onclick = () => void this.send();
        element("rule-error").onclick = () => this.editor?.goTo(mistakeIn(this.error));
        element("edit-rule").onclick = () => (this.pane.hidden ? this.open() : this.close());
    }

    /** The text that the program has not been given yet, if there is any. */
    get unsent(): string | undefined {
        return this.timer === undefined ? undefined : this.text;
    }

    get isOpen(): boolean {
        return !this.pane.hidden;
    }

    /** Takes text that was typed too late for the page before a reload. */
    async restore(text: string): Promise<void> {
        this.text = text;
        await this.send();
    }

    /** By default it takes the focus, except on a phone, whose keyboard would cover the rule before it is read. */
    open(takesFocus = !matchMedia("(pointer: coarse)").matches): void {
        this.setOpen(true);
        this.loading ??= import("./rule_editor").then(({ RuleEditor }) => {
            this.editor = new RuleEditor(
                element("rule-text"),
                this.text,
                (text) => this.type(text),
                focusFlock,
            );
            this.showVerdict();
        });
        this.loading.then(
            () => takesFocus && this.editor?.focus(),
            () => {
                this.loading = undefined;
                this.close();
                complain("The editor could not be loaded. Check the connection, and reload the page.");
            },
        );
    }

    private close(): void {
        this.setOpen(false);
        focusFlock();
    }

    private setOpen(isOpen: boolean): void {
        this.pane.hidden = !isOpen;
        element("edit-rule").setAttribute("aria-pressed", String(isOpen));
        // This keeps the flock in view above a phone's keyboard.
        const viewport = element<HTMLMetaElement>("viewport");
        const resizing = ", interactive-widget=resizes-content";
        viewport.content = viewport.content.replace(resizing, "") + (isOpen ? resizing : "");
    }

    /** The program calls this when anything but typing has changed the rule. */
    show(text: string, model: string, error: string, isNewScene: boolean): void {
        clearTimeout(this.timer);
        this.timer = undefined;
        this.text = text;
        this.model = model;
        this.error = error;
        this.editor?.setText(text, isNewScene);
        this.showVerdict();
    }

    private type(text: string): void {
        this.text = text;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => void this.send(), PAUSE_MS);
    }

    /** Gives the program any text that is waiting for the pause. */
    async flush(): Promise<void> {
        if (this.timer !== undefined) await this.send();
    }

    private async send(): Promise<void> {
        const { text, timer } = this;
        clearTimeout(timer);
        const error = await this.program.call<string>("typeRule", text).catch(complain);
        if (timer !== this.timer || error === undefined) return;
        this.timer = undefined;
        this.error = error;
        if (error === "") this.model = "rule";
        this.showVerdict();
    }

    private showVerdict(): void {
        const mistake = mistakeIn(this.error);
        const isRunning = this.model === "rule";
        const state = !isRunning
            ? `Typing here replaces the model “${this.model}”.`
            : mistake
              ? "The flock keeps the last rule that worked."
              : "The flock follows as you type.";
        setText(element("rule-state"), state);
        element("rule-start").hidden = isRunning || mistake !== undefined;
        const error = element("rule-error");
        error.hidden = !mistake;
        setText(
            error,
            mistake ? (mistake.place ? `Line ${mistake.place.line}: ` : "") + mistake.message : "",
        );
        this.editor?.mark(mistake);
    }
}
