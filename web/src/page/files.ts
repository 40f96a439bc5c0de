// Dropped files, the file picker and downloads.

import type { Program } from "../program";
import { complain, withClick } from "./dialogs";
import { element } from "./dom";
import { randomName } from "./store";
import type { UserFolder } from "./user_folder";

/** The program has 2 GiB of memory, and holds a file there more than once while it reads it. */
const LARGEST_FILE_MIB = 512;
const LEADING_FILES = [/\.(toml|flock|part)$/i, /\.gltf$/i];

export function download(name: string, contents: BlobPart, type = "application/octet-stream"): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([contents], { type }));
    link.download = name;
    link.click();
    // Some browsers read the file only after they have asked where to put it.
    setTimeout(() => URL.revokeObjectURL(link.href), 5 * 60_000);
}

export class FileOpener {
    private readonly picker = document.createElement("input");

    constructor(
        private readonly program: Program,
        private readonly folder: UserFolder,
    ) {
        this.picker.type = "file";
        this.picker.multiple = true;
        this.picker.onchange = () => {
            this.open([...(this.picker.files ?? [])], true).catch(complain);
            this.picker.value = "";
        };
        const hint = element("drop");
        const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
        // These capture, because the rule's editor would take a dropped file as text to insert.
        const listen = (type: "dragover" | "drop", then: (event: DragEvent) => void) =>
            addEventListener(
                type,
                (event) => {
                    if (!hasFiles(event)) return;
                    event.preventDefault();
                    event.stopPropagation();
                    hint.hidden = type === "drop";
                    then(event);
                },
                true,
            );
        listen("dragover", () => {});
        listen(
            "drop",
            (event) => void this.open([...(event.dataTransfer?.files ?? [])], false).catch(complain),
        );
        addEventListener("dragleave", () => (hint.hidden = true));
    }

    pick(extensions: string): void {
        // A phone greys out the files whose extensions it does not know.
        this.picker.accept = matchMedia("(pointer: coarse)").matches ? "" : extensions;
        void withClick("Choose a file", () => {
            // A click() that comes too late does nothing, and gives no error.
            if (navigator.userActivation?.isActive === false)
                throw new Error("The browser shows no file picker.");
            this.picker.click();
        });
    }

    /** Files that arrive together share a folder, so that a scene finds the pictures and meshes that it names. */
    private async open(files: File[], wasRequested: boolean): Promise<void> {
        const folder = `${this.folder.root}/files/${randomName()}`;
        for (const file of files) {
            if (file.size > LARGEST_FILE_MIB * 2 ** 20)
                throw new Error(
                    `${file.name} is too large: a page opens files of up to ${LARGEST_FILE_MIB} MiB.`,
                );
            const bytes = await file.arrayBuffer().catch(() => {
                throw new Error(
                    `${file.name} cannot be read. If it is a folder, drop the files that are in it.`,
                );
            });
            this.folder.write(`${folder}/${file.name}`, new Uint8Array(bytes));
        }
        // The others are then only there because these name them.
        const leading = LEADING_FILES.map((kind) => files.filter(({ name }) => kind.test(name)));
        for (const { name } of leading.find((found) => found.length > 0) ?? files)
            await this.program.call("openFile", `${folder}/${name}`, wasRequested);
    }
}
