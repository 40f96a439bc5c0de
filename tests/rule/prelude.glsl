// What murmur gives a rule, so that an ordinary GLSL compiler can check one. `vec` and Memory come before this.
layout(local_size_x = 1) in;

struct Boid { vec position; vec velocity; int id; int species; Memory memory; };
struct Neighbor { vec offset; float distance; vec velocity; int id; int species; Memory memory; };
struct World { vec size; vec center; vec food; int step; };
uniform World world;

float random(int n);
float gaussian(int n);
vec slope(vec position);
vec limit(vec v, float most);

void main() {}
