// What murmur gives a rule, so that an ordinary GLSL compiler can check one. `vec`, Memory, Totals and Cell come before this.
layout(local_size_x = 1) in;

const float PI = 3.14159265;

struct Boid { vec position; vec velocity; int id; int species; Memory memory; };
struct Neighbor { vec offset; float distance; vec velocity; int id; int species; Memory memory; vec position; bool found; };
struct World { vec size; vec center; vec origin; vec food; vec pointer; int step; int count; Totals totals; };
uniform World world;

float random();
float gaussian();
float random(int n);
float gaussian(int n);
vec slope(vec position);
vec wall(vec position);
vec limit(vec v, float most);
void pick(inout Neighbor slot, Neighbor other, float key);
Cell cellAt(vec position);
Cell smoothCellAt(vec position);
Cell meanAround(vec position);
void deposit(vec position, Cell amount);
Cell take(vec position, Cell wanted);
void die();
void hatch(Boid child);
bool eat(Neighbor prey);

void main() {}
