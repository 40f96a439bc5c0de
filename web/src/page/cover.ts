// The screen that shows while the program loads, or if it cannot run.

import { element } from "./dom";

const cover = element("cover");
const progress = element<HTMLProgressElement>("progress");

export function showProgress(fraction: number): void {
    progress.value = fraction;
}

export function uncover(): void {
    cover.hidden = true;
}

export function showFailure(text: string): void {
    cover.hidden = false;
    cover.classList.add("failed");
    progress.hidden = true;
    element("cover-text").textContent = text;
    const reload = element("reload");
    reload.hidden = false;
    reload.onclick = () => location.reload();
}
