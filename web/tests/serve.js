// Serves the site to this machine alone, until Ctrl-C.

import { serveSite } from "./harness.js";

const { url } = await serveSite(Number(process.env.PORT ?? 8000), "/");
console.log(`The site is at ${url}`);
