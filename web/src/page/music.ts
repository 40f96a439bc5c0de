// Plays the sounds that a scene's tracks follow. src/app/editor/music_player.cpp decides when.

import type { Files } from "../program";

export class Music {
    private readonly players = new Map<string, HTMLAudioElement>();
    private retry?: () => void;

    constructor(private readonly files: Files) {
        for (const type of ["pointerup", "keyup"]) addEventListener(type, () => this.retry?.(), true);
    }

    play(paths: string[], seconds: number): void {
        const asked = performance.now();
        const now = () => seconds + (performance.now() - asked) / 1000;
        this.retry = undefined;
        for (const [path, player] of this.players) {
            player.pause();
            // The same sound is often wanted again after a pause, so it is kept until there is another.
            if (paths.length === 0 || paths.includes(path)) continue;
            URL.revokeObjectURL(player.src);
            this.players.delete(path);
        }
        for (const path of paths) {
            const player =
                this.players.get(path) ??
                new Audio(URL.createObjectURL(new Blob([this.files.readFile(path)], { type: "audio/wav" })));
            this.players.set(path, player);
            player.currentTime = seconds;
            player.play().then(
                // It takes a moment to start, in which the flock has flown on.
                () => (player.currentTime = now()),
                (error: DOMException) => {
                    // A browser refuses until the visitor has clicked.
                    if (error.name === "NotAllowedError") this.retry = () => this.play(paths, now());
                },
            );
        }
    }
}
