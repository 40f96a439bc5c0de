// Remembers what is open, so that a reload or the next visit carries on with it.
//
// IndexedDB may not finish a write before a tab closes. So a draft's text is also kept here, in storage that is
// written at once: one copy for this tab's reloads, and one for the next visit.

import type { Files } from "../program";
import { say } from "./dialogs";
import { isEmbedded } from "./dom";
import { SITE, type Store } from "./store";
import { renamedDraft, UserFolder } from "./user_folder";

/** What to open: a draft's file, or else a built-in scene or another file. */
export interface Opening {
    draft: string;
    source: string;
}

interface RuleState {
    /** Text that has been typed, but that the program has not been given yet. */
    typed?: string;
    isEditingRule?: boolean;
}

interface Work extends Opening, RuleState {
    address: string;
    writer?: string;
    /** This is false while the visitor is still in a link's scene. */
    isOwn: boolean;
    copy?: { scene: string; rule: string; time: number };
}

/** A longer draft relies on IndexedDB alone. */
const LONGEST_COPY = 512 << 10;
const LATEST = `${SITE}:latest`;

function address(): string {
    return location.search + location.hash;
}

function withoutScene(address: string): string {
    const query = address.replace(/^\?|#.*/g, "").split("&");
    const kept = query.filter((part) => !/^(scene=|set=|$)/.test(part));
    return kept.length > 0 ? `?${kept.join("&")}` : "";
}

function workInHistory(): string | null {
    return (history.state as { work?: string } | null)?.work ?? null;
}

function changeHistory(state: { work?: string }, url?: string): void {
    try {
        history.replaceState({ ...(history.state as object | null), ...state }, "", url);
    } catch {
        // A browser limits how large the state may be and how often it changes, and the flock goes on regardless.
    }
}

/** A frame shares its tab's storage with every other frame of the site. */
const TAB = isEmbedded ? `${SITE}:frame:${address()}` : `${SITE}:tab`;

function readWork(text: () => string | null): Work | undefined {
    try {
        const work = JSON.parse(text() ?? "null") as Work | null;
        return typeof work?.draft === "string" && typeof work.source === "string" ? work : undefined;
    } catch {
        return undefined;
    }
}

export class WorkKeeper {
    readonly folder: UserFolder;
    private opening: Opening = { draft: "", source: "" };
    private rule: RuleState = {};
    /** The address that the page or its last link was opened at, and the one that goes with what is open now. */
    private startAddress = address();
    private address = address();
    private isOwn: boolean;
    private saved = "";
    private hasWarned = false;
    /** The visitor has done nothing yet, so another tab's work stays the latest. */
    private isUntouched = true;

    /** `isStartOwn` is false if the address names a scene. A display never becomes the visitor's latest work. */
    constructor(
        files: Files,
        root: string,
        private readonly store: Store | undefined,
        private isStartOwn: boolean,
        private readonly isDisplay: boolean,
    ) {
        this.isOwn = isStartOwn;
        this.folder = new UserFolder(files, root, store, () => this.warn());
    }

    private warn(): void {
        if (this.hasWarned || this.isUntouched) return;
        this.hasWarned = true;
        say("The browser cannot store this work. To keep it, copy a link or download the scene.", true);
    }

    /** Returns what this tab had open before a reload, or else, at a plain address, the visitor's latest work. */
    resume(): (Opening & RuleState) | undefined {
        const [navigation] = performance.getEntriesByType("navigation") as (
            PerformanceNavigationTiming | undefined
        )[];
        const tabs = readWork(workInHistory) ?? readWork(() => sessionStorage.getItem(TAB));
        const isReload = tabs?.address === address() && navigation?.type !== "navigate";
        const work = isReload
            ? tabs
            : this.isOwn && !this.isDisplay
              ? readWork(() => localStorage.getItem(LATEST))
              : undefined;
        if (!work) return undefined;
        if (isReload && this.store) this.store.predecessor = work.writer;
        this.isOwn = this.isStartOwn = work.isOwn;
        return {
            draft: this.restoreCopy(work),
            source: work.source,
            typed: work.typed,
            isEditingRule: isReload && work.isEditingRule,
        };
    }

    /** Returns the file that holds the draft. */
    private restoreCopy({ draft, copy }: Work): string {
        if (!copy) return draft;
        const same = this.copyOf(draft);
        if (same?.scene === copy.scene && same.rule === copy.rule) return draft;
        // Another tab may have gone on with that draft, and then its file must stay as it is.
        const path = same && same.time > copy.time ? renamedDraft(draft) : draft;
        this.folder.write(path, copy.scene);
        if (copy.rule) this.folder.write(`${path}.glsl`, copy.rule);
        else this.folder.remove(`${path}.glsl`);
        return path;
    }

    private copyOf(draft: string): Work["copy"] {
        const time = draft.endsWith(".toml") ? this.folder.timeOf(draft) : undefined;
        if (time === undefined) return undefined;
        const [scene, rule] = [draft, `${draft}.glsl`].map((path) =>
            new TextDecoder().decode(this.folder.read(path)),
        );
        return scene.length + rule.length > LONGEST_COPY ? undefined : { scene, rule, time };
    }

    /** The program calls this when it starts, and after each edit or change of scene. */
    note(opening: Opening, hasLeftStart: boolean): void {
        this.isUntouched &&= this.saved === "";
        this.opening = opening;
        this.isOwn = this.isStartOwn || hasLeftStart;
        // The address must not go on naming a scene that the visitor has left.
        this.address = hasLeftStart && !this.isDisplay ? withoutScene(this.startAddress) : this.startAddress;
        if (this.address !== address()) changeHistory({}, location.pathname + this.address);
        this.save({ isEditingRule: this.rule.isEditingRule });
    }

    /** Call this just before the program opens the link that is in the address. */
    expectLink(): void {
        this.startAddress = address();
        this.isStartOwn = false;
    }

    save(rule: RuleState): void {
        this.rule = rule;
        this.folder.sync();
        const { draft, source } = this.opening;
        const work: Work = {
            draft: this.folder.storedNameOf(draft),
            source,
            ...rule,
            address: this.address,
            writer: this.store?.writer,
            isOwn: this.isOwn,
            copy: this.copyOf(draft),
        };
        const text = JSON.stringify(work);
        if (text === this.saved) return;
        this.saved = text;
        try {
            sessionStorage.setItem(TAB, text);
            if (this.isOwn && !this.isDisplay && (!this.isUntouched || rule.typed !== undefined))
                localStorage.setItem(LATEST, text);
            if (workInHistory() !== null) changeHistory({ work: undefined });
        } catch {
            // The tab's history survives a reload even where storage is refused.
            changeHistory({ work: text });
        }
    }
}
