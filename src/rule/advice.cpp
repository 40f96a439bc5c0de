#include "rule/mistake.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace murmur::rule {
namespace {

struct Advice {
    std::string_view words;
    std::string_view instead;
};

constexpr auto kAdvice = std::to_array<Advice>({
    {"discard goto", "write return"},
    {"buffer shared in out varying attribute",
     "delete this, as gather is given each neighbour, and respond the boid"},
    {"and", "write &&"},
    {"or", "write ||"},
    {"True False", "write true or false"},
    {"long short", "use int"},
    {"double half", "use float"},
    {"dvec2 dvec3 dvec4 float2 float3 float4", "use vec2, vec3 or vec4"},
    {"texelFetch texture2D textureLod", "write texture(picture, uv)"},
    {"image2D imageLoad imageStore", "give the rule a struct Cell, and use cellAt(p) and deposit(p, amount)"},
    {"atan2", "write atan(y, x)"},
    {"lerp", "write mix(a, b, t)"},
    {"saturate", "write clamp(x, 0.0, 1.0)"},
    {"frac", "write fract(x)"},
    {"fmod", "write mod(x, y)"},
    {"packHalf2x16 unpackHalf2x16", "use packSnorm2x16 and unpackSnorm2x16"},
    {"atomicAdd barrier memoryBarrier", "add to a sum in gather, or to a total in tally"},
    {"rand noise", "write random()"},
    {"pi M_PI", "write PI"},
    {"time iTime", "world.step counts the steps"},
    {"iResolution", "world.size is the world's size"},
    {"iMouse", "world.pointer is where the pointer is"},
    {"gl_GlobalInvocationID", "self.id is the boid's number"},
});

/// Returns whether the two words have most of their letters in common.
bool isAlike(std::string a, std::string b) {
    std::ranges::sort(a);
    std::ranges::sort(b);
    std::string shared;
    std::ranges::set_intersection(a, b, std::back_inserter(shared));
    return 2 * shared.size() > std::max(a.size(), b.size());
}

}  // namespace

std::string_view adviceOn(std::string_view word) {
    for (const Advice& advice : kAdvice) {
        if (isAmong(word, advice.words)) return advice.instead;
    }
    return {};
}

std::string unknownWord(std::string_view kind, std::string_view word, const std::vector<std::string>& known) {
    if (const std::string_view instead = adviceOn(word); !instead.empty())
        return fmt::format("a rule has no '{}'; {}", word, instead);
    const std::string nearest = nearestWord(word, known);
    if (!isAlike(lowercase(word), lowercase(nearest)))
        return fmt::format("unknown {} '{}'; it must be defined before it is used", kind, word);
    return fmt::format("unknown {} '{}'; did you mean '{}'?", kind, word, nearest);
}

}  // namespace murmur::rule
