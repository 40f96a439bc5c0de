// The baseline for cells: the scene `slime` as the usual pair of compute shaders. Agents add to an image with
// no atomics, so deposits race and some are lost. It draws nothing.
//
//   yardstick_slime COUNT SIDE WARM_STEPS TIMED_STEPS    prints the mean ms of a timed step
#include <random>
#include <vector>

#include "plain_gl.h"

namespace {

constexpr const char* kCommon = R"(
layout(binding = 0, r32f) uniform image2D trail;
ivec2 wrapped(ivec2 cell) { return (cell + SIDE) % SIDE; }
float scentAt(ivec2 cell) { return imageLoad(trail, wrapped(cell)).x; }
)";

constexpr const char* kMove = R"(
layout(local_size_x = 256) in;
layout(binding = 0, std430) buffer Agents { vec4 agents[]; };
layout(location = 0) uniform uint stepNumber;
uniform float sight = 7.0, spread = 22.5, turn = 45.0, stray = 0.01;
uint seed;
float random() {
    seed = seed * 747796405u + 2891336453u;
    uint word = (seed >> ((seed >> 28) + 4u) ^ seed) * 277803737u;
    return float((word >> 22 ^ word) >> 8) / 16777216.0;
}
vec2 turned(vec2 way, float degrees) {
    float c = cos(radians(degrees)), s = sin(radians(degrees));
    return mat2(c, s, -s, c) * way;
}
float smell(vec2 place) { return scentAt(ivec2(floor(place))); }
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= COUNT) return;
    seed = (i + stepNumber * uint(COUNT)) * 2654435761u;
    vec2 place = agents[i].xy, way = normalize(agents[i].zw);
    float ahead = smell(place + sight * way);
    float left = smell(place + sight * turned(way, -spread));
    float right = smell(place + sight * turned(way, spread));
    float side = sign(right - left);
    if (ahead < min(left, right)) side = sign(random() - 0.5);
    if (ahead > max(left, right)) side = 0.0;
    way = turned(way, turn * side);
    imageStore(trail, ivec2(place), imageLoad(trail, ivec2(place)) + 1.0);
    if (random() < stray) place = float(SIDE) * vec2(random(), random());
    agents[i] = vec4(mod(place + way, float(SIDE)), way);
})";

constexpr const char* kDiffuse = R"(
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 1, r32f) writeonly uniform image2D next;
uniform float decay = 0.1;
void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    float sum = 0.0;
    for (int y = -1; y < 2; ++y) for (int x = -1; x < 2; ++x) sum += scentAt(cell + ivec2(x, y));
    imageStore(next, cell, vec4((1.0 - decay) * sum / 9.0));
})";

GLuint blankImage(int side) {
    GLuint image = 0;
    glGenTextures(1, &image);
    glBindTexture(GL_TEXTURE_2D, image);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, side, side);
    const std::vector<float> zeros(static_cast<std::size_t>(side) * side);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RED, GL_FLOAT, zeros.data());
    return image;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 5) fail("usage: yardstick_slime COUNT SIDE WARM_STEPS TIMED_STEPS");
    const int count = std::atoi(argv[1]), side = std::atoi(argv[2]), timed = std::atoi(argv[4]);
    if (count < 1 || side < 16 || timed < 1) fail("needs an agent, a timed step and a side of 16 or more");

    std::mt19937 random(1);
    std::uniform_real_distribution<float> place(0, static_cast<float>(side)), speed(-1, 1);
    std::vector<std::array<float, 4>> agents(count);
    for (auto& agent : agents) agent = {place(random), place(random), speed(random), speed(random)};

    openContext();
    storage(0, agents.size() * sizeof(agents[0]), agents.data());
    const std::array images = {blankImage(side), blankImage(side)};
    const std::string head = "#version 430\nconst int COUNT = " + std::to_string(count) +
                             ", SIDE = " + std::to_string(side) + ";" + kCommon;
    const GLuint move = compile(head + kMove), diffuse = compile(head + kDiffuse);

    GLuint stepNumber = 0;
    const auto step = [&] {
        for (GLuint unit = 0; unit < 2; ++unit)
            glBindImageTexture(unit, images[(stepNumber + unit) % 2], 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
        glUseProgram(move);
        glUniform1ui(0, stepNumber++);
        glDispatchCompute((count + 255) / 256, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        glUseProgram(diffuse);
        glDispatchCompute((side + 15) / 16, (side + 15) / 16, 1);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    };
    std::printf("%.4f\n", millisecondsOf(step, std::atoi(argv[3]), timed));
}
