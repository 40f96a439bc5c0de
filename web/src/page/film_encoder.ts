// This is loaded only when a film is made.

import {
    BufferTarget,
    getFirstEncodableVideoCodec,
    Mp4OutputFormat,
    Output,
    type VideoCodec,
    VideoSample,
    VideoSampleSource,
    WebMOutputFormat,
} from "mediabunny";

export interface Encoder {
    /** Takes rows of RGB, and resolves when there is room for another frame. */
    add(pixels: Uint8Array): Promise<void>;
    finish(): Promise<ArrayBuffer>;
    cancel(): Promise<void>;
}

/** Thousands of small, sharp boids need more bits than the usual film does. */
const BITS_A_PIXEL = 0.25;

export async function openEncoder(
    isMp4: boolean,
    drawnWidth: number,
    drawnHeight: number,
    framesPerSecond: number,
): Promise<Encoder> {
    // Encoders need even sides, so an odd picture gets a black edge.
    const [width, height] = [drawnWidth, drawnHeight].map((side) => side + (side % 2));
    const bitrate = Math.ceil(BITS_A_PIXEL * width * height * framesPerSecond);
    const codecs: VideoCodec[] = isMp4 ? ["avc", "vp9"] : ["vp9", "vp8"];
    const codec = await getFirstEncodableVideoCodec(codecs, { width, height, bitrate });
    if (!codec) throw new Error(`this browser cannot encode ${width} × ${height} pixels; try another size.`);

    const target = new BufferTarget();
    const output = new Output({ format: isMp4 ? new Mp4OutputFormat() : new WebMOutputFormat(), target });
    const source = new VideoSampleSource({ codec, bitrate });
    output.addVideoTrack(source, { frameRate: framesPerSecond });
    await output.start();

    const padded = new Uint8Array(4 * width * height);
    let frames = 0;
    return {
        async add(pixels) {
            for (let y = 0, from = 0; y < drawnHeight; y++) {
                for (let x = 0, to = 4 * width * y; x < drawnWidth; x++, to += 4) {
                    padded[to] = pixels[from++];
                    padded[to + 1] = pixels[from++];
                    padded[to + 2] = pixels[from++];
                }
            }
            const sample = new VideoSample(padded, {
                format: "RGBX",
                codedWidth: width,
                codedHeight: height,
                timestamp: frames++ / framesPerSecond,
                duration: 1 / framesPerSecond,
            });
            await source.add(sample).finally(() => sample.close());
        },
        async finish() {
            await output.finalize();
            if (!target.buffer) throw new Error("the encoder wrote nothing.");
            return target.buffer;
        },
        cancel: () => output.cancel(),
    };
}
