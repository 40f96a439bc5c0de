// The page's side of links. src/web/link.h says what a link can hold, and src/web/link_cost.h what it may cost.
//
//     const link = readLink(location.href);
//     const verdict = link && (await assessLink(program, link));
//
// After "fine", or a yes to "ask", give `link` to an export that calls openLink() and starts its source.

import { type Program, ProgramError } from "./program";

/** The parts of an address that choose a scene, packed for openLink() in C++. */
export type Link = string & { readonly isLink: true };

/** A sentence may quote the link, so show it only as text. */
export type Verdict = { kind: "fine" } | { kind: "ask" | "refuse"; sentence: string };

/** Returns undefined if the address has no fragment, `scene` or `set`. A fragment is used in place of `scene`. */
export function readLink(address: string): Link | undefined {
    const { hash, searchParams } = new URL(address);
    const link = {
        fragment: hash.slice(1),
        scene: searchParams.get("scene") ?? "",
        set: searchParams.getAll("set"),
    };
    return link.fragment || link.scene || link.set.length > 0 ? (JSON.stringify(link) as Link) : undefined;
}

/** Decides quickly whether a link may be opened. It changes nothing. */
export async function assessLink(program: Program, link: Link): Promise<Verdict> {
    try {
        const question = await program.call<string>("assessLink", link);
        return question ? { kind: "ask", sentence: question } : { kind: "fine" };
    } catch (error) {
        if (!(error instanceof ProgramError)) throw error;
        return { kind: "refuse", sentence: `This link cannot be opened: ${error.message}.` };
    }
}

/** Returns the address to share, for a fragment from makeLink() in C++. The sender's own options are left out. */
export function addressOfLink(fragment: string, pageAddress: string): string {
    const address = new URL(pageAddress);
    address.search = "";
    address.hash = fragment;
    return address.href;
}
