// The rule of the self-check. It makes no flock, but it uses every operation that a rule can compile to.
uniform float sight = 20.0;
uniform int kinds = 3;
uniform float weights[4] = float[](1.0, 0.5, -0.25, 2.0);
uniform int shifts[4] = int[](1, 2, 3, 5);

struct Memory { float phase; int laps; uint seed; };
struct Sums { vec pull; float beat; float faint; int met; Neighbor nearest; };
struct Totals { float phase; int laps; };

float reach() { return sight; }

void start(inout Boid self) { self.memory.phase = 10.0 * gaussian(); }

void tally(inout Totals totals, Boid self) {
    totals.phase += self.memory.phase;
    totals.laps += self.memory.laps;
}

void gather(inout Sums sums, Boid self, Neighbor other) {
    if ((other.id & kinds) == self.species || other.memory.laps < other.species) return;
    sums.pull += other.offset / other.distance + other.velocity;
    sums.beat -= sin(other.memory.phase - self.memory.phase);
    if (other.distance < 0.3 * sight && self.id < 9) sums.faint += 1e-20 * random();
    sums.met += other.id;
    pick(sums.nearest, other, other.distance);
}

void respond(inout Boid self, Sums sums) {
    vec outward = (self.position - world.center) / world.size;
    float angle = atan(outward.y, outward.x);
    self.memory.phase += mod(sums.beat, 0.7) + pow(abs(angle), random(1)) + log(length(outward)) * exp(-angle);
    self.memory.phase += 1e20 * sums.faint + sqrt(world.totals.phase) * weights[self.id & 3] / 99.0;
    self.memory.laps += (int(floor(self.memory.phase)) * world.step - sums.met + world.totals.laps) >> shifts[self.id % kinds];
    uint seed = self.memory.seed;
    self.memory.seed = (seed << 5 | seed >> 27) ^ floatBitsToUint(angle) / min(seed, uint(world.count));
    vec way = sums.pull + slope(self.position) + 0.01 * (world.food + world.pointer - world.origin);
    if (min(sums.beat, float(self.species)) == 0.0) way += self.velocity;
    self.velocity = limit(way - limit(wall(self.position), 1.0), 2.0 + cos(self.memory.phase));
    if (seed % 16u == 1u) self.position += 0.5 * sums.nearest.offset;
    if (seed % 16u == 2u) self.species = sums.nearest.species;
}

vec4 color(Boid self) { return vec4(fract(self.memory.phase), 0.5, 1.0, 0.8); }

float size(Boid self) { return 1.0 + fract(self.memory.phase); }
