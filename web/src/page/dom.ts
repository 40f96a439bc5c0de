/** Returns an element of index.html. */
export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The page has no element called ${id}.`);
    return found as Kind;
}

/** Changes an element's text only if it differs, so that a screen reader does not repeat it. */
export function setText(target: HTMLElement, text: string): void {
    if (target.textContent !== text) target.textContent = text;
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

export const canvas = element<HTMLCanvasElement>("flock");
export const isEmbedded = window.top !== window;

export function focusFlock(): void {
    canvas.focus({ preventScroll: true });
}
