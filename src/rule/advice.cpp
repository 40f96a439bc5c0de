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
    {"while do", "write a for loop with constant bounds, and leave it early with break"},
    {"switch case", "write if and else if"},
    {"discard goto", "write return"},
    {"layout buffer shared in out varying attribute",
     "gather and respond are given all that a rule can read"},
    {"precision", "delete this line"},
    {"and", "write &&"},
    {"or", "write ||"},
    {"not", "write !"},
    {"True False", "write true or false"},
    {"uint long short", "use int"},
    {"double half", "use float"},
    {"vec4 dvec4 ivec4 uvec4 bvec4", "use a vec3 and a float"},
    {"ivec2 ivec3 uvec2 uvec3 dvec2 dvec3 float2 float3", "use vec2 or vec3"},
    {"bvec2 bvec3 any all lessThan greaterThan equal notEqual", "compare each component, as in a.x < b.x"},
    {"mat2 mat3 mat4", "turn a vector with sin and cos, as in vec2(c * v.x - s * v.y, s * v.x + c * v.y)"},
    {"sampler2D texture texelFetch", "slope(position) reads the terrain"},
    {"tan", "write sin(x) / cos(x)"},
    {"asin", "write atan(x, sqrt(1.0 - x * x))"},
    {"acos", "write atan(sqrt(1.0 - x * x), x)"},
    {"atan2", "write atan(y, x)"},
    {"tanh", "write 1.0 - 2.0 / (exp(2.0 * x) + 1.0)"},
    {"sinh cosh", "build it from exp(x) and exp(-x)"},
    {"exp2", "write pow(2.0, x)"},
    {"log2", "write log(x) / log(2.0)"},
    {"ceil", "write -floor(-x)"},
    {"round roundEven", "write floor(x + 0.5)"},
    {"trunc", "write float(int(x))"},
    {"radians", "write x * 0.01745329"},
    {"degrees", "write x * 57.29578"},
    {"reflect", "write v - 2.0 * dot(n, v) * n"},
    {"fma", "write a * b + c"},
    {"lerp", "write mix(a, b, t)"},
    {"saturate", "write clamp(x, 0.0, 1.0)"},
    {"frac", "write fract(x)"},
    {"fmod", "write mod(x, y)"},
    {"isnan isinf", "no number in a rule is ever NaN or infinite"},
    {"rand noise", "write random(0), with another number for each draw"},
    {"PI pi M_PI", "put this at the top: const float PI = 3.14159265;"},
    {"time iTime", "world.step counts the steps"},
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
