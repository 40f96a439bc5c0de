// The page's own messages. They may quote a link or a file, so all their text is set as text.

import { element, messageOf } from "./dom";

const toast = element("toast");
const dialog = element<HTMLDialogElement>("dialog");
const copyField = element<HTMLTextAreaElement>("dialog-copy");
const yes = element<HTMLButtonElement>("dialog-yes");
const no = element<HTMLButtonElement>("dialog-no");
let toastTimer = 0;
let lastDialog: Promise<unknown> = Promise.resolve();

export function say(text: string, isError = false): void {
    toast.hidden = false;
    toast.textContent = text;
    toast.classList.toggle("error", isError);
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.hidden = true), isError ? 9000 : 4000);
}

export function complain(error: unknown): void {
    say(messageOf(error), true);
}

interface Question {
    title: string;
    text?: string;
    /** Text for the visitor to select. */
    selectable?: string;
    yes?: string;
    no: string;
    /** This runs within the click, as the clipboard, the file picker and fullscreen require. */
    onYes?: () => Promise<void> | void;
}

/** Shows a dialog once any earlier one has closed, and resolves with whether the answer was yes. */
export function ask(question: Question): Promise<boolean> {
    const answer = lastDialog.then(() => show(question));
    lastDialog = answer;
    return answer;
}

function show(question: Question): Promise<boolean> {
    const text = element("dialog-text");
    element("dialog-title").textContent = question.title;
    text.textContent = question.text ?? "";
    copyField.value = question.selectable ?? "";
    copyField.hidden = question.selectable === undefined;
    yes.textContent = question.yes ?? "";
    yes.hidden = question.yes === undefined;
    no.textContent = question.no;
    let isYes = false;
    no.onclick = () => dialog.close();
    yes.onclick = async () => {
        try {
            await question.onYes?.();
            isYes = true;
            dialog.close();
        } catch (error) {
            text.textContent = messageOf(error);
        }
    };
    dialog.showModal();
    if (!copyField.hidden) yes.focus();
    copyField.scrollTop = 0;
    return new Promise((resolve) => (dialog.onclose = () => resolve(isYes)));
}

/**
 * Does something that needs a click. The panel handles a click a frame or more after it happens, which is too late
 * for some browsers, so after a refusal this offers a button of the page's own.
 */
export async function withClick(title: string, action: () => Promise<void> | void): Promise<void> {
    try {
        await action();
    } catch {
        await ask({
            title,
            text: "The browser asks for one more click.",
            yes: "Continue",
            no: "Cancel",
            onYes: action,
        });
    }
}

/** Shows text with a button that copies it. */
export async function offerToCopy(title: string, selectable: string, text?: string): Promise<void> {
    const onYes = async () => {
        copyField.select();
        try {
            await navigator.clipboard.writeText(selectable);
        } catch {
            // Only the older call works without HTTPS, or in a frame that has not been given the clipboard.
            if (!document.execCommand("copy"))
                throw new Error("The browser will not copy it. It is selected below.");
        }
    };
    if (await ask({ title, text, selectable, yes: "Copy", no: "Close", onYes })) say("Copied.");
}

/** Copies text, or offers it in a dialog if the browser refuses. Resolves with whether it was copied at once. */
export async function copy(title: string, text: string, remark?: string): Promise<boolean> {
    try {
        await navigator.clipboard.writeText(text);
        return true;
    } catch {
        await offerToCopy(title, text, remark);
        return false;
    }
}
