// Calls `window.murmur.run` from a test.

/** Opens a page whose flock and picture are too small to take much time from the runs. */
export function openQuietPage(browser, t) {
    return browser.open(t, "?scene=classic&backend=cpu&show", { viewport: { width: 64, height: 64 } });
}

/** Resolves with the result, or rejects with the page's message. Bytes cross to and from the page as Base64. */
export async function run(page, source, options) {
    const packed = source?.flock ? { base64: source.flock.toString("base64") } : source;
    const answer = page.evaluate(
        async (source, options) => {
            if (source?.base64 !== undefined)
                source = { flock: Uint8Array.from(atob(source.base64), (letter) => letter.charCodeAt(0)) };
            try {
                const result = await window.murmur.run(source, options);
                if (result.flock)
                    result.flock = btoa(
                        Array.from(result.flock, (byte) => String.fromCharCode(byte)).join(""),
                    );
                return { result };
            } catch (error) {
                return { error: error.message };
            }
        },
        packed,
        options,
    );
    const { result, error } = await answer.catch(async (failure) => {
        // Each later run would wait as long for a page that has hung.
        if (failure.message.includes("timed out")) await page.close();
        throw failure;
    });
    if (error !== undefined) throw new Error(error);
    if (result.flock) result.flock = Buffer.from(result.flock, "base64");
    return result;
}
