// The self-check's second rule. It uses every operation on cells and pictures, and every act.
uniform float sight = 20.0;
uniform sampler2D photo;

struct Memory { float energy; };
struct Cell { float grass; float scent; };
struct Sums { float crowd; Neighbor prey; };

float reach() { return sight; }

void gather(inout Sums sums, Boid self, Neighbor other) {
    sums.crowd += other.distance;
    pick(sums.prey, other, other.distance);
}

void respond(inout Boid self, Sums sums) {
    self.memory.energy += take(self.position, Cell(0.7, 0.0)).grass - 1e-3 * sums.crowd;
    if (random() < 0.1 && eat(sums.prey)) self.memory.energy += 2.0;
    deposit(self.position, Cell(0.0, self.memory.energy));
    self.velocity.x += sign(smoothCellAt(self.position + self.velocity).scent);
    if (random() < 0.05) die();
    if (random() < 0.2) hatch(self);
}

void start(inout Cell cell, vec position) { cell.grass = random(); }

void update(inout Cell cell, vec position) {
    cell.grass += random() * texture(photo, position.xy / world.size.xy).g;
    cell.scent = 0.9 * meanAround(position).scent;
}

vec4 color(Cell cell) { return vec4(0.2, 0.6, 0.2, cell.grass); }
