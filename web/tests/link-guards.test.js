// A link is a stranger's input. Each of these must get its verdict quickly, whatever it would cost to open.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { addBarePage } from "./bare-page.js";
import { ROOT, useBrowser } from "./harness.js";

/** The slowest verdict takes about a tenth of this on an idle machine. */
const PATIENCE_MILLISECONDS = 5000;

const linkTo = (toml) => `#1${deflateSync(toml).toString("base64url")}`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const event = (step, change) => `[[event]]\nstep = ${step}\nset = { ${change} }`;
const track = (key, values) => `[[track]]\nkey = "${key}"\nsteps = [0, 100]\nvalues = ${values}`;
const withRule = (rule, more = "") => `model = "rule"\n${more}\nrule.text = '''${rule}'''`;

const WORLD_3D = "world.size = [500, 500, 500]\n";
const SMALL_RULE = "void respond(inout Boid self, Sums sums) {}\n";
const RULE = `struct Sums { float total; };\nfloat reach() { return 5000.0; }\n${SMALL_RULE}`;
const GATHER = "void gather(inout Sums sums, Boid self, Neighbor other) {";
const CHEAP_RULE = `${RULE}${GATHER} sums.total += 1.0; }`;
const HEAVY_RULE = `${RULE.replace("{}", "{ self.velocity.x = sums.total; }")}${GATHER}
    float x = other.distance;
    for (int i = 0; i < 150; i++) x = sin(x + 1.0);
    sums.total += x; }`;

const FINE = {
    "a scene with settings": "?scene=hunt&set=steer.sight=60&set=view.size=20",
    "settings alone": "?set=flock.count=500",
    "a large built-in scene, recoloured": "?scene=million&set=view.color=speed",
    "a rule": linkTo(withRule(CHEAP_RULE)),
    "the built-in mesh": linkTo('shape.mesh = "builtin:knot"'),
    "text that looks like markup": linkTo('shape.text = "<img src=x>"'),
    "a crowd that is sampled": linkTo("flock = { count = 60000, crowd_limit = 64, start = 'center' }"),
    "a moving obstacle on a track": linkTo(
        `[[obstacle]]\nmoving = true\n${track("obstacle.0.center", "[[1, 1], [99, 99]]")}`,
    ),
};

const QUESTIONED = {
    "many boids": ["?scene=million&set=flock.count=1500000", /up to 1,500,000 boids/],
    "many boids, later": [linkTo(event(9000, '"flock.count" = 200000')), /up to 200,000 boids/],
    "many boids, on a track": [linkTo(track("flock.count", "[10, 200000]")), /up to 200,000 boids/],
    "boids that all see each other": ["?scene=valleys&set=steer.sight=9000", /pairs of boids/],
    "sight that grows": [
        linkTo(`flock.count = 20000\n${track("steer.sight", "[1, 9000]")}`),
        /pairs of boids/,
    ],
    "boids at one point": ["?scene=valleys&set=flock.start=center", /pairs of boids/],
    "the nearest of boids at one point": ["?scene=starlings&set=flock.start=center", /pairs of boids/],
    "boids that could bunch up": [linkTo("flock.count = 90000\nworld.size = [1e5, 1e5]"), /bunch up/],
    "a heavy rule": [linkTo(withRule(HEAVY_RULE, "flock.count = 1000")), /pairs of boids/],
    "large obstacles": [linkTo(WORLD_3D + times(30, () => "[[obstacle]]\nradius = 200")), /distances/],
    "walls that run round the world": [
        linkTo(times(20, () => "[[obstacle]]\nshape = 'wall'\nsize = [9000, 7000]")),
        /distances/,
    ],
    meshes: [linkTo(times(5, () => '[[obstacle]]\nmesh = "builtin:knot"')), /5 mesh obstacles/],
    "a mesh for each boid": ["?scene=starlings&set=view.mesh=builtin:knot", /triangles/],
    "huge boids": ["?scene=valleys&set=view.size=100000", /cover the picture/],
    "wide links": ["?scene=plexus&set=view.link_width=2000", /cover the picture/],
    "terrain that events rebuild": [linkTo(times(5, (i) => event(i, `seed = ${i}`))), /5 times in a second/],
    "terrain on a track": [linkTo(track("terrain.noise_scale", "[0.1, 1]")), /at every step/],
};

const REFUSED = {
    "an unknown scene": ["?scene=nowhere", /there is no scene 'nowhere'/],
    "a file as the scene": ["?scene=/tmp/draft.toml", /there is no scene/],
    "a host as the scene": ["?scene=https://elsewhere.invalid/a.toml", /there is no scene/],
    "a file in a setting": ["?set=rule.file=/tmp/draft.glsl", /rule.file names the file/],
    "a file in a scene": [
        linkTo('model = "rule"\nrule.file = "/tmp/draft.glsl"'),
        /rule.file names the file/,
    ],
    "a file that a setting hides": [
        "?set=shape.text=a" + linkTo('shape.image = "/tmp/draft.glsl"'),
        /shape.image names the file/,
    ],
    "a file in an event": [linkTo(event(5, '"avoid.image" = "a.png"')), /avoid.image names the file/],
    "a file of a species": [linkTo('[[species]]\nmesh = "a.obj"'), /mesh names the file/],
    "a file of an obstacle": [linkTo('[[obstacle]]\nmesh = "../a.obj"'), /mesh names the file/],
    "a sound": [
        linkTo('[[track]]\nkey = "view.zoom"\nsound = "/tmp/draft.glsl"\nvalues = [1, 2]'),
        /a track names the sound/,
    ],
    "a file that looks built in": ["?set=shape.mesh=builtin:../tmp/draft.glsl", /names the file/],
    "an unknown key": ["?set=steer.sihgt=1", /did you mean 'steer.sight'/],
    "another format": ["#top", /not a scene/],
    "a cut fragment": [linkTo(withRule(CHEAP_RULE)).slice(0, -3), /cut short/],
    "a fragment with stray characters": [`${linkTo("seed = 2")}%20`, /damaged/],
    "a long fragment": [linkTo(`# ${randomBytes(30_000).toString("hex")}`), /longer than 32,000 characters/],
    "a compression bomb": [linkTo("#".repeat(20_000_000)), /longer than 128 KiB/],
    "deep nesting": [linkTo(`a = ${"[".repeat(100_000)}`), /not valid TOML/],
    "a long rule": [linkTo(withRule(`${CHEAP_RULE}//${"x".repeat(40_000)}`)), /longer than 32 KiB/],
    "many rules": [
        linkTo(times(200, (i) => event(i, `"rule.text" = ${JSON.stringify(HEAVY_RULE)}`))),
        /more than 3 rules/,
    ],
    "many settings": [`?${"set=seed=1&".repeat(101)}`, /more than 100 keys/],
    "too many boids": ["?set=flock.count=16000000", /16,000,000 boids, and a link's limit is 2,097,152/],
    "too many boids, later": [linkTo(event(1, '"flock.count" = 16000000')), /16,000,000 boids/],
    "too many pairs": ["?scene=million&set=steer.sight=1e6&set=flock.crowd_limit=0", /pairs of boids/],
    "too many obstacles": [linkTo(times(9000, () => "[[obstacle]]")), /9,000 obstacles/],
    "too many meshes": [linkTo(times(17, () => '[[obstacle]]\nmesh = "builtin:knot"')), /17 mesh obstacles/],
    "too many events": [linkTo(times(501, (i) => event(i, '"wind.curl" = 1'))), /501 changes/],
    "too many texts": [linkTo(times(17, (i) => event(100 * i, `"shape.text" = "${i}"`))), /17 texts/],
    "too many rebuilds": [linkTo(times(400, (i) => event(1, `seed = ${i}`))), /400 times in a second/],
    "as many obstacles, events and tracks as it may have": [
        linkTo(
            [
                times(500, () => "[[obstacle]]"),
                times(64, (i) => track(`obstacle.${i}.radius`, "[1, 2]")),
                times(500, (i) => event(1, `"obstacle.${i}.center" = [1, 1]`)),
            ].join("\n"),
        ),
        /times in a second/,
    ],
};

const browser = useBrowser("webgl");

test("links get their verdicts", async (t) => {
    const page = await browser.open(t, await addBarePage(browser.server));
    // These stand for the visitor's drafts. They are valid, so only the guard keeps a link from opening them.
    await page.evaluate((rule) => {
        window.murmur.files.writeFile("/tmp/draft.toml", "seed = 2");
        window.murmur.files.writeFile("/tmp/draft.glsl", rule);
    }, CHEAP_RULE);

    const check = (name, address, kind, sentence) =>
        t.test(`${kind}: ${name}`, async () => {
            const start = performance.now();
            const verdict = await page.evaluate((address) => window.murmur.assess(address), address);
            assert.equal(verdict.kind, kind, verdict.sentence);
            if (sentence) assert.match(verdict.sentence, sentence);
            assert.ok(performance.now() - start < PATIENCE_MILLISECONDS, "the verdict was slow");
        });

    for (const file of fs.readdirSync(path.join(ROOT, "assets/scenes"))) {
        const { name } = path.parse(file);
        const toml = fs.readFileSync(path.join(ROOT, "assets/scenes", file), "utf8");
        const isLarge = ["million", "pasture", "slime"].includes(name);
        await check(name, `?scene=${name}`, "fine");
        await check(`a copy of ${name}`, linkTo(toml), isLarge ? "ask" : "fine");
    }
    for (const [name, address] of Object.entries(FINE)) await check(name, address, "fine");
    for (const [name, [address, why]] of Object.entries(QUESTIONED)) await check(name, address, "ask", why);
    for (const [name, [address, why]] of Object.entries(REFUSED)) await check(name, address, "refuse", why);
});
