import { type Facts, type Life, Restorable, Work } from "../graphics";

/** The device keeps to the default limits, and works without any of these. */
const OPTIONAL_FEATURES: GPUFeatureName[] = ["float32-filterable", "float32-blendable", "timestamp-query"];
/** A device that is lost this often within LOSS_MILLISECONDS is not worth replacing. */
const MOST_LOSSES = 3;
const LOSS_MILLISECONDS = 60_000;
const POLLING_MILLISECONDS = 2;
const UNIFORM_ALIGNMENT = 256;
const UNIFORM_BYTES = 1024 * UNIFORM_ALIGNMENT;

async function requestDevice(): Promise<{ device: GPUDevice; info: GPUAdapterInfo } | undefined> {
    try {
        const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
        if (!adapter) return undefined;
        const requiredFeatures = OPTIONAL_FEATURES.filter((feature) => adapter.features.has(feature));
        return { device: await adapter.requestDevice({ requiredFeatures }), info: adapter.info };
    } catch {
        return undefined;
    }
}

/** Firefox 153 paints no more if a device is lost while a frame is on its way, until the page is reloaded. */
function callIfPaintingStops(call: () => void): void {
    const SETTLING_MILLISECONDS = 3000;
    const PATIENCE_MILLISECONDS = 15_000;
    setTimeout(() => {
        const timer = setTimeout(() => {
            if (!document.hidden) call();
        }, PATIENCE_MILLISECONDS);
        requestAnimationFrame(() => clearTimeout(timer));
    }, SETTLING_MILLISECONDS);
}

/** A WebGPU device and the commands that are being recorded for it. It replaces the device if that is lost. */
export class Context implements Life {
    isLost = false;
    recoveries = 0;
    /** This counts the submissions, so that a buffer can tell whether unsent commands use it. */
    submission = 0;

    private replacement?: GPUDevice;
    private readonly waiters = new Set<() => void>();
    private losses: number[] = [];
    private encoder?: GPUCommandEncoder;
    private pass?: { encoder: GPUComputePassEncoder | GPURenderPassEncoder; owner: object };
    private afterSubmission: (() => void)[] = [];

    private readonly uniformBytes = new Uint8Array(UNIFORM_BYTES);
    private uniformsEnd = 0;
    private readonly uniformBuffer = new Restorable(this, () =>
        this.device.createBuffer({
            size: UNIFORM_BYTES,
            usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
        }),
    );

    static async open(giveUp: () => void): Promise<Context | undefined> {
        const opened = await requestDevice();
        if (!opened) return undefined;
        const { device, info } = opened;
        const name =
            info.description || [info.vendor, info.architecture, info.device].filter(Boolean).join(" ");
        const facts: Facts = {
            renderer: name || "an adapter that the browser does not name",
            api: "WebGPU",
            isSoftware: info.isFallbackAdapter,
            largestStorageBlock: device.limits.maxStorageBufferBindingSize,
            largestPicture: device.limits.maxTextureDimension2D,
            storageBlocks: device.limits.maxStorageBuffersPerShaderStage,
            samples: 4,
        };
        return new Context(device, facts, giveUp);
    }

    private constructor(
        public device: GPUDevice,
        readonly facts: Facts,
        private readonly giveUp: () => void,
    ) {
        this.watch(device);
    }

    recover(): boolean {
        if (!this.replacement) return false;
        this.submit();
        this.device = this.replacement;
        this.replacement = undefined;
        this.isLost = false;
        ++this.recoveries;
        this.watch(this.device);
        return true;
    }

    /** Returns the encoder, outside any pass. */
    commands(): GPUCommandEncoder {
        this.pass?.encoder.end();
        this.pass = undefined;
        return (this.encoder ??= this.device.createCommandEncoder());
    }

    computePass(): GPUComputePassEncoder {
        if (this.pass?.owner !== this)
            this.pass = { encoder: this.commands().beginComputePass(), owner: this };
        return this.pass.encoder as GPUComputePassEncoder;
    }

    /** Goes on with the pass that draws into `target`, unless `restarts` or other work has come between. */
    renderPass(
        target: object,
        describe: () => GPURenderPassDescriptor,
        restarts = false,
    ): GPURenderPassEncoder {
        if (restarts || this.pass?.owner !== target) {
            const descriptor = describe();
            this.pass = { encoder: this.commands().beginRenderPass(descriptor), owner: target };
        }
        return this.pass.encoder as GPURenderPassEncoder;
    }

    /** Returns room for one draw's or dispatch's own uniforms. It may submit, so call it first. */
    allocateUniforms(size: number): { bytes: DataView; binding: GPUBufferBinding } {
        if (this.uniformsEnd + size > UNIFORM_BYTES) this.submit();
        const offset = this.uniformsEnd;
        this.uniformsEnd += Math.ceil(size / UNIFORM_ALIGNMENT) * UNIFORM_ALIGNMENT;
        this.uniformBytes.fill(0, offset, offset + size);
        return {
            bytes: new DataView(this.uniformBytes.buffer, offset, size),
            binding: { buffer: this.uniformBuffer.get(), offset, size },
        };
    }

    /** Runs `action` once the commands so far have been submitted. */
    whenSubmitted(action: () => void): void {
        if (this.encoder) this.afterSubmission.push(action);
        else action();
    }

    /** Destroying something that unsent commands use would fail them all, so this waits for the submission. */
    retire(object?: { destroy(): void }): void {
        this.whenSubmitted(() => object?.destroy());
    }

    submit(): void {
        if (!this.encoder) return;
        const { queue } = this.device;
        queue.writeBuffer(this.uniformBuffer.get(), 0, this.uniformBytes, 0, this.uniformsEnd);
        queue.submit([this.commands().finish()]);
        this.encoder = undefined;
        this.uniformsEnd = 0;
        ++this.submission;
        for (const action of this.afterSubmission.splice(0)) action();
    }

    /** Returns the work that ends with `ending`, which may need commands that have not been submitted. */
    workUntil(ending: Promise<unknown>): Work {
        const work: Work = new Work(ending, () => {
            this.submit();
            // Firefox looks for finished work only ten times a second, and at each submission.
            const asking = setInterval(() => this.device.queue.submit([]), POLLING_MILLISECONDS);
            void work.finished.then(() => clearInterval(asking));
        });
        return work;
    }

    /** Submits, and returns all the work so far. */
    finish(): Work {
        this.submit();
        return this.workUntil(this.settle(this.device.queue.onSubmittedWorkDone()));
    }

    /**
     * Waits for the device's work, or for its loss, after which a browser may never answer. The work fails only with
     * the device, whose own notice may come later.
     */
    settle(work: Promise<unknown>): Promise<void> {
        const { device } = this;
        return new Promise((resolve) => {
            if (this.isLost) resolve();
            this.waiters.add(resolve);
            void work
                .catch(() => this.lose(device))
                .then(() => {
                    this.waiters.delete(resolve);
                    resolve();
                });
        });
    }

    private watch(device: GPUDevice): void {
        // An error drops a whole submission, and the flock would be wrong without its steps.
        device.addEventListener("uncapturederror", ({ error }) => {
            if (this.isLost || device !== this.device) return;
            console.error(`WebGPU: ${error.message}`);
            this.lose(device);
        });
        void device.lost.then(() => this.lose(device));
    }

    private lose(device: GPUDevice): void {
        if (this.isLost || device !== this.device) return;
        this.isLost = true;
        for (const resolve of this.waiters) resolve();
        this.waiters.clear();
        callIfPaintingStops(this.giveUp);
        const now = performance.now();
        this.losses = [...this.losses.filter((time) => now - time < LOSS_MILLISECONDS), now];
        void (this.losses.length > MOST_LOSSES ? Promise.resolve(undefined) : requestDevice()).then(
            (opened) => {
                this.replacement = opened?.device;
                if (!opened) this.giveUp();
            },
        );
    }
}
