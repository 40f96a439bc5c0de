// The rule of the self-check. It makes no flock, but it uses every operation that a rule can compile to.
uniform float sight = 20.0;
uniform int kinds = 3;

struct Memory { float phase; int laps; };
struct Sums { vec pull; float beat; };

float reach() { return sight; }

void start(inout Boid self) { self.memory.phase = 10.0 * gaussian(0); }

void gather(inout Sums sums, Boid self, Neighbor other) {
    if (other.id % kinds == self.species || other.memory.laps < other.species) return;
    sums.pull += other.offset / other.distance + other.velocity;
    sums.beat -= sin(other.memory.phase - self.memory.phase);
}

void respond(inout Boid self, Sums sums) {
    vec outward = (self.position - world.center) / world.size;
    float angle = atan(outward.y, outward.x);
    self.memory.phase += mod(sums.beat, 0.7) + pow(abs(angle), random(1)) + log(length(outward)) * exp(-angle);
    self.memory.laps += int(floor(self.memory.phase)) * world.step - self.id;
    self.velocity = limit(sums.pull + slope(self.position) + 0.01 * world.food, 2.0 + cos(self.memory.phase));
}

vec3 color(Boid self) { return vec3(fract(self.memory.phase), 0.5, 1.0); }
