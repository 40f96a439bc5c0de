import { type Life, Restorable } from "../graphics";

/** A WebGL2 context, which the browser restores by itself after a loss. */
export class Context implements Life {
    recoveries = 0;
    private wasLost = false;
    /** Enables the extensions for drawing into floats, and says whether 32 bits can be blended and filtered. */
    readonly hasFullFloats = new Restorable(this, () => {
        const has = (name: string) => this.gl.getExtension(name) !== null;
        has("EXT_color_buffer_half_float");
        return ["EXT_color_buffer_float", "EXT_float_blend", "OES_texture_float_linear"]
            .map(has)
            .every(Boolean);
    });

    constructor(readonly gl: WebGL2RenderingContext) {
        gl.canvas.addEventListener("webglcontextlost", (event) => {
            // This asks the browser to restore the context.
            event.preventDefault();
            this.wasLost = true;
        });
    }

    get isLost(): boolean {
        return this.wasLost || this.gl.isContextLost();
    }

    recover(): boolean {
        if (this.gl.isContextLost()) return false;
        this.wasLost = false;
        ++this.recoveries;
        return true;
    }
}
