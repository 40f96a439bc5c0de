// Plays the sounds that a scene's tracks follow. src/app/editor/music_player.cpp decides when.

import type { Files } from "../program";

export class Music {
    private readonly players = new Map<string, HTMLAudioElement>();

    constructor(private readonly files: Files) {}

    play(paths: string[], seconds: number): void {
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
            // A browser refuses until the visitor has clicked, and the next pause or seek tries again.
            player.play().catch(() => {});
        }
    }
}
