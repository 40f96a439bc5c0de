// Joins the parts of the page to the program, and opens what the address or the visitor's last visit asks for.

import type { Device } from "../device";
import { assessLink, type Link, readLink } from "../link";
import { type Program, ProgramError } from "../program";
import { ask, complain, copy, withClick } from "./dialogs";
import { canvas, element, focusFlock, isEmbedded, messageOf } from "./dom";
import { download, FileOpener } from "./files";
import { Film } from "./film";
import { Music } from "./music";
import { RulePane } from "./rule_pane";
import { copyLink, showEmbedCode, showReport } from "./sharing";
import { ShownFlock } from "./shown_flock";
import type { Store } from "./store";
import { type Opening, WorkKeeper } from "./work";

/** PageOptions in src/app/browser/browser_app.h. */
export interface PageOptions {
    backend: string;
    isShow: boolean;
    isTransparent: boolean;
    mayFillScreen: boolean;
}

/** Presets and thumbnails are stored this often. A draft is stored as soon as it changes. */
const SYNC_MS = 1000;

export class Page {
    readonly flock: ShownFlock;
    private readonly rule: RulePane;
    /** These two are set by open(), before the program can call the page. */
    private keeper!: WorkKeeper;
    private opener!: FileOpener;
    private film?: Film;
    private music?: Music;

    constructor(
        readonly program: Program,
        private readonly device: Device,
        private readonly options: PageOptions,
    ) {
        this.flock = new ShownFlock(program, device);
        this.flock.backlog = () => this.film?.backlog;
        this.rule = new RulePane(program);
    }

    /** A display is driven by its author's address or script, and not by the visitor. */
    get isDisplay(): boolean {
        return isEmbedded || this.options.isShow;
    }

    /** The functions of src/app/browser/page.h and src/export/browser/page_video.cpp. None may throw. */
    imports(): WebAssembly.ModuleImports {
        const { program } = this;
        const text = (pointer: number) => program.text(pointer);
        return {
            setTitle: (title: number) => void (document.title = text(title)),
            setFullscreen: (fills: number) => this.setFullscreen(fills !== 0),
            copyText: (copied: number) => void copy("The selected text", text(copied)),
            copyLink: () => this.copyLink(),
            showEmbedCode: () =>
                void this.rule
                    .flush()
                    .then(() => showEmbedCode(program))
                    .catch(complain),
            showReport: (lines: number) =>
                void showReport(text(lines), this.device, canvas, this.flock.secondsPerFrame),
            pickFile: (extensions: number) => this.opener.pick(text(extensions)),
            download: (path: number) =>
                download(text(path).replace(/.*\//, ""), program.files.readFile(text(path))),
            noteWork: (draft: number, source: number, hasLeftStart: number) =>
                this.keeper.note({ draft: text(draft), source: text(source) }, hasLeftStart !== 0),
            playSounds: (files: number, seconds: number) =>
                (this.music ??= new Music(program.files)).play(
                    text(files).split("\n").filter(Boolean),
                    seconds,
                ),
            openRuleEditor: () => this.rule.open(),
            showRule: (rule: number, model: number, error: number, isNewScene: number) =>
                this.rule.show(text(rule), text(model), text(error), isNewScene !== 0),
            beginFilm: (name: number, width: number, height: number, rate: number) =>
                void (this.film = new Film(text(name), width, height, rate)),
            addFilmSound: (file: number, start: number, dissolve: number) =>
                this.film?.sounds.push({ wav: program.files.readFile(text(file)), start, dissolve }),
            addFilmFrame: (pixels: number) =>
                this.film?.add(program.bytes(pixels, 3 * this.film.width * this.film.height)),
            endFilm: (keeps: number) => this.film?.end(keeps !== 0),
        };
    }

    private copyLink(): void {
        this.rule
            .flush()
            .then(() => copyLink(this.program))
            .catch(complain);
    }

    private setFullscreen(fills: boolean): void {
        if (!fills) document.exitFullscreen().catch(complain);
        else if (!this.options.mayFillScreen) complain("This page may not fill the screen.");
        else void withClick("Fill the screen", () => document.documentElement.requestFullscreen());
    }

    /** Opens a flock and draws its first frame. Whatever cannot be opened is explained, over the default scene. */
    async open(store: Store | undefined): Promise<void> {
        const link = readLink(location.href);
        const root = await this.program.call<string>("userFolder");
        this.keeper = new WorkKeeper(this.program.files, root, store, link === undefined, this.isDisplay);
        this.opener = new FileOpener(this.program, this.keeper.folder);
        const resumed = this.keeper.resume();
        // A built-in scene only stands in for a link that was declined, and a reload asks again.
        const isStandIn = link && !resumed?.source.includes("/");
        const isResumed =
            Boolean(resumed?.draft || (resumed?.source && !isStandIn)) &&
            (await this.tryToStart(resumed, "Your last work cannot be opened"));
        const isLinkFine = !isResumed && link && (await assessLink(this.program, link)).kind === "fine";
        const isStarted =
            isResumed || (isLinkFine && (await this.tryToStart({ link }, "The link cannot be opened")));
        if (!isStarted) await this.start({});
        if (resumed?.typed !== undefined && (isResumed || isLinkFine)) await this.rule.restore(resumed.typed);
        if (resumed?.isEditingRule) this.rule.open(false);
        await this.flock.drawFrame(0);
        this.listen();
        if (link && !isResumed && !isLinkFine) this.showLink(link).catch(complain);
    }

    private async start(start: Partial<Opening> | { link: Link } | undefined): Promise<void> {
        await this.program.call("openWindow", JSON.stringify(start), JSON.stringify(this.options));
    }

    private async tryToStart(start: Opening | { link: Link } | undefined, title: string): Promise<boolean> {
        try {
            await this.start(start);
            return true;
        } catch (error) {
            if (!(error instanceof ProgramError)) throw error;
            void ask({ title, text: messageOf(error), no: "Close" });
            return false;
        }
    }

    private async showLink(link: Link): Promise<void> {
        const verdict = await assessLink(this.program, link);
        if (verdict.kind === "refuse")
            return void ask({ title: "The link was refused", text: verdict.sentence, no: "Close" });
        const question = verdict.kind === "ask" && {
            title: "Open this link?",
            text: verdict.sentence,
            yes: "Open it",
            no: "Not now",
        };
        if (question && !(await ask(question))) return;
        await this.rule.flush();
        this.keeper.expectLink();
        await this.program.call("showLink", link);
    }

    private save(): void {
        this.keeper.save({ typed: this.rule.unsent, isEditingRule: this.rule.isOpen });
    }

    private listen(): void {
        element("copy-link").onclick = () => this.copyLink();
        element("fullscreen").hidden = !this.options.mayFillScreen;
        element("fullscreen").onclick = () => {
            this.setFullscreen(!document.fullscreenElement);
            focusFlock();
        };
        setInterval(() => this.save(), SYNC_MS);
        addEventListener("pagehide", () => this.save());
        document.addEventListener("visibilitychange", () => this.save());
        const warnOfLoss = (event: Event) => {
            this.save();
            if (this.flock.status?.isWriting) event.preventDefault();
        };
        addEventListener("beforeunload", warnOfLoss);
        addEventListener("hashchange", () => {
            const link = readLink(location.href);
            if (link) this.showLink(link).catch(complain);
            else location.reload();
        });
        canvas.addEventListener("devicegone", () => {
            removeEventListener("beforeunload", warnOfLoss);
            this.save();
            void this.keeper.folder.settled().then(() => location.reload());
        });
    }
}
