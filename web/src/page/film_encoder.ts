// This is loaded only when a film is made.

import {
    AudioBufferSource,
    BufferTarget,
    getFirstEncodableAudioCodec,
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

/** One file of a Soundtrack in src/export/video.h. */
export interface FilmSound {
    wav: Uint8Array<ArrayBuffer>;
    start: number;
    dissolve: number;
}

const SOUND = { numberOfChannels: 2, sampleRate: 48_000, bitrate: 192_000 };

/** Returns so many seconds of the sounds together. If the film loops, their end dissolves into their start. */
async function mixOf(sounds: FilmSound[], seconds: number): Promise<AudioBuffer> {
    const context = new OfflineAudioContext({ ...SOUND, length: Math.ceil(seconds * SOUND.sampleRate) });
    // These keep the power constant, as two unrelated sounds need.
    const fadeIn = Float32Array.from({ length: 65 }, (_, index) => Math.sin((index / 64) * (Math.PI / 2)));
    for (const { wav, start, dissolve } of sounds) {
        const buffer = await context.decodeAudioData(wav.buffer);
        const loops = dissolve > 0 && dissolve <= seconds;
        const play = (when: number, offset: number, fade: Float32Array) => {
            const source = new AudioBufferSourceNode(context, { buffer });
            const gain = new GainNode(context);
            if (loops) gain.gain.setValueCurveAtTime(fade, seconds - dissolve, dissolve);
            source.connect(gain).connect(context.destination);
            source.start(when, offset);
        };
        play(0, start + dissolve, fadeIn.slice().reverse());
        if (loops) play(seconds - dissolve, start, fadeIn);
    }
    return context.startRendering();
}

async function addSoundTrack(output: Output, isMp4: boolean): Promise<AudioBufferSource> {
    const codec = await getFirstEncodableAudioCodec(isMp4 ? ["aac", "opus"] : ["opus"], SOUND);
    if (!codec) throw new Error("this browser cannot encode its sound.");
    const source = new AudioBufferSource({ codec, bitrate: SOUND.bitrate });
    output.addAudioTrack(source);
    return source;
}

/** Thousands of small, sharp boids need more bits than the usual film does. */
const BITS_A_PIXEL = 0.25;

export async function openEncoder(
    isMp4: boolean,
    drawnWidth: number,
    drawnHeight: number,
    framesPerSecond: number,
    sounds: FilmSound[],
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
    const soundSource = sounds.length > 0 ? await addSoundTrack(output, isMp4) : undefined;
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
            await soundSource?.add(await mixOf(sounds, frames / framesPerSecond));
            await output.finalize();
            if (!target.buffer) throw new Error("the encoder wrote nothing.");
            return target.buffer;
        },
        cancel: () => output.cancel(),
    };
}
