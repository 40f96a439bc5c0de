// Encodes the films that the program draws. src/export/browser/page_video.cpp is the other side.

import { say } from "./dialogs";
import { messageOf } from "./dom";
import { download } from "./files";
import type { Encoder, FilmSound } from "./film_encoder";

/** Returns which kinds of film this browser can encode. Either file can hold VP9, but only an MP4 holds H.264. */
export async function filmFormats(): Promise<{ mp4: boolean; webm: boolean }> {
    const encodes = async (codec: string) => {
        try {
            return (
                (await VideoEncoder.isConfigSupported({ codec, width: 1280, height: 720 })).supported === true
            );
        } catch {
            return false;
        }
    };
    const [h264, vp9, vp8] = await Promise.all(["avc1.42001f", "vp09.00.31.08", "vp8"].map(encodes));
    return { mp4: h264 || vp9, webm: vp9 || vp8 };
}

export class Film {
    /** This resolves when the encoder has caught up. It never rejects. */
    backlog: Promise<void>;
    /** The program adds these before the first frame. */
    readonly sounds: FilmSound[] = [];
    private encoder?: Encoder;
    private hasFailed = false;

    constructor(
        private readonly name: string,
        readonly width: number,
        readonly height: number,
        framesPerSecond: number,
    ) {
        this.backlog = Promise.resolve();
        this.enqueue(async () => {
            const { openEncoder } = await import("./film_encoder");
            this.encoder = await openEncoder(
                name.endsWith(".mp4"),
                width,
                height,
                framesPerSecond,
                this.sounds,
            );
        });
    }

    private enqueue(work: () => Promise<void> | undefined): void {
        this.backlog = this.backlog.then(async () => {
            try {
                if (!this.hasFailed) await work();
            } catch (error) {
                this.hasFailed = true;
                say(`${this.name} could not be made: ${messageOf(error)}`, true);
                await this.encoder?.cancel().catch(() => {});
            }
        });
    }

    /** Takes rows of RGB. Returns false once the encoder has failed. */
    add(pixels: Uint8Array): boolean {
        this.enqueue(() => this.encoder?.add(pixels));
        return !this.hasFailed;
    }

    end(keeps: boolean): void {
        this.enqueue(async () => {
            if (!keeps || !this.encoder) return this.encoder?.cancel();
            download(
                this.name,
                await this.encoder.finish(),
                this.name.endsWith(".mp4") ? "video/mp4" : "video/webm",
            );
            say(`Downloaded ${this.name}.`);
        });
    }
}
