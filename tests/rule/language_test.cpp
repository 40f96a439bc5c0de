// Worked examples of the language.
#include <cfloat>

#include "base/text.h"
#include "rule/examples.h"

namespace murmur::test {
namespace {

constexpr const char* kHelpers = R"(
    struct Two { float first; vec2 second; };
    const float HALF = 1.0 / 2.0;
    float twice(float x) { return 2.0 * x; }
    int twice(int x) { return 3 * x; }
    void swap(inout float a, inout float b) { float held = a; a = b; b = held; }
    void split(vec2 v, out float a, out float b) { a = v.x; if (v.y < 0.0) { b = 0.0; return; } b = v.y; }
    int firstOver(float x) { for (int i = 0; i < 9; i++) { if (float(i * i) > x) return i; } return -1; }
    float later(float x) { return x + 1.0; }
)";

/// With x = 3, y = -2, n = 4 and u = 4u.
float resultOf(std::string_view top, const std::string& body, const char* qualifier) {
    const SharedRule compiled = ruleReturning(
        fmt::format("{0} float x = 3.0, y = -2.0; {0} int n = 4; {0} uint u = 4u;\n{1}", qualifier, top),
        body);
    const Settings none;
    return compiled.rule->find(2)->reach(uniformWordsOf({none, none, compiled.rule.get()}));
}

using Examples = std::vector<std::pair<std::string, float>>;

void expectResults(std::string_view top, const Examples& examples) {
    for (const auto& [body, expected] : examples) {
        for (const char* qualifier : {"const", "uniform"})
            EXPECT_FLOAT_EQ(resultOf(top, body, qualifier), expected) << qualifier << ": " << body;
    }
}

TEST(RuleLanguage, MeansWhatGlslDoesWhetherOrNotItIsFolded) {
    const Examples examples = {
        {"return 1.0 + x * y - -x / 2.0;", -3.5F},
        {"return float(7 / 2 + -7 / n * 10 + 7 % n * 100 + -7 % n * 1000);", -2707},
        {"return n / 3 + x;", 4},
        {"return float(0x10 + 010) + 1e1 + .5 + 2.f;", 36.5F},
        {"return float(int(y * 1.3)) + float(bool(x)) + float(x > y);", 0},
        {"return x > 0.0 && y > 0.0 || n == 4 ^^ !(x >= 3.0) ? 1.0 : 2.0;", 1},
        {"return n < 0 ? 1.0 : n <= 4 ? 2.0 : 3.0;", 2},
        {"vec3 v = vec3(vec2(x, y), 5); v.zx = v.xy * 2.0; return v.x + 10.0 * v.g + 100.0 * v.p;", 576},
        {"vec3 v = vec3(1, 2, 3); v[n - 3] += 5.0; return v[1] + v[n - 2] + v.zzy[0];", 13},
        {"return float(vec2(x) == vec2(3.0, 3.0)) + 2.0 * float(vec2(x, y) != vec2(x, x));", 3},
        {"Two a = Two(1, vec2(x, y)), b = a; b.second.y = 7.0; return a.second.y + b.second.y + float(a == "
         "b);",
         5},
        {"float a = x, b = y; if (n > 0) swap(a, b); if (n < 0) swap(a, b); return 10.0 * a + b;", -17},
        {"float a, b = 9.0; split(vec2(x, y), a, b); return a + b;", 3},
        {"return twice(x) + twice(n) + later(HALF);", 19.5F},
        {"return float(firstOver(x) + 10 * firstOver(100.0 * x));", -8},
        {"float s = 0.0; for (int i = 0; i < 9; ++i) { if (i == n) break; if (i % 2 == n - 3) continue; s += "
         "float(i + 1); } return s;",
         4},
        {"int s = 0; if (x > 0.0) { int i; for (i = 3; i > 0; i--) for (int j = 0; j < i; j++) { if (j == n "
         "- 2) break; s++; } } return s;",
         5},
        {"float s = 0.0; for (float t = 0.0; t <= 1.0; t += 0.25) s += t * x; return s;", 7.5F},
        {"float x = x + 1.0; { float x = 9.0; } if (y > 0.0) return 0.0; else x *= 2.0; return x;", 8},
        {"int i = n; int a = i++; int b = --i; if (y > 0.0 && ++i > 0) a = 0; x > 0.0 ? i += 2 : i -= 1; "
         "return a * 100 + b * 10 + i;",
         446},
        {"return mod(y, x) + 10.0 * fract(y * 0.125) + floor(y * 0.25) + sign(y) + abs(y);", 8.5F},
        {"return clamp(x, 0.0, 1.0) + clamp(n, 5, 9) + min(vec2(x, y), 0.0).y + max(n, 7) + abs(-n) + "
         "sign(-n);",
         14},
        {"return mix(x, y, 0.25) + mix(x, y, true) + step(x, 3.0) + step(x, y) + smoothstep(1.0, 5.0, x);",
         1.25F},
        {"return length(vec2(x, n)) + distance(vec3(x), vec3(x, 1, x)) + dot(vec2(x, y), vec2(1, 2)) + "
         "length(y);",
         8},
        {"return dot(cross(vec3(x, 0, 0), vec3(0, y, 1)), vec3(100, 10, 1)) + normalize(vec2(0, y)).y;", -37},
        {"return limit(vec2(0, n), x).y + limit(vec2(0, y), x).y + inversesqrt(float(n)) + pow(y, 3.0);",
         -6.5F},
        {"return exp(x - x) + cos(x - x) + log(x / x) + sin(x - x) + atan(x - x) + atan(x - x, x - x);", 2},
        // What has no true value is 0, and what is too large saturates.
        {"return x / (y + 2.0) + sqrt(y) + log(y) + inversesqrt(y) + mod(x, 0.0) + pow(y, 0.5) + n / 0 + n % "
         "0;",
         0},
        {"return normalize(vec2(x - x)).x + 1e-30 * x * 1e-30;", 0},
        {"return 1e30 * x * 1e30 + 1e38;", FLT_MAX},
        {"return normalize(vec2(0.0, x * 1e-30)).y + normalize(vec2(x * 1e38, 0.0) * 9.0).x;", 2},
        {"return float(int(1e20 * y) + 2147483647);", 0}};
    expectResults(kHelpers, examples);
}

TEST(RuleLanguage, HasIntsThatWrapAndTheirBits) {
    expectResults(
        "",
        {
            {"return float(((n + 7) * 1103515245 + 12345) % 1000);", -848},
            {"return float(0x80000000 + (n - 4)) + float(0xFFFFFFFF * n);", -2147483652.0F},
            {"return float(0xFFFFFFFFu / u) - float(-1 < u) + float((2147483647 + n) / -n);", 1610612734.0F},
            {"return float((n << 3 | 3) ^ 1 & ~n) + float(-n * 4 >> 2) + float(-u >> 28);", 45},
            {"int a = n; a <<= 2; a |= 1; a ^= 3; a &= 0xF; a >>= 1; a %= 4; return a;", 1},
            {"return float(uint(x * 1e9) - 2999999990u) + float(uint(y)) + float(int(u - 5u));", 9},
            {"ivec3 v = ivec3(n, 7, -9) / 2 % ivec3(5, 2, 3); uvec2 w = uvec2(v.xy) << u; return v.z + "
             "vec2(w).x;",
             31},
            {"return bitCount(u * 63u) + findLSB(n * 6) + 10 * findMSB(n * 6) + findMSB(3 - n) + findLSB(n - "
             "4);",
             47},
            {"return float(bitfieldReverse(u) >> 24) + bitfieldExtract(-n, 1, 3) + bitfieldInsert(n, 7, n, "
             "2);",
             82},
            {"uint c, h, l; uint s = uaddCarry(u, 0xFFFFFFFFu, c); umulExtended(u, 0xC0000001u, h, l); "
             "return s + 10u * c + 100u * h + 1000u * l;",
             4313},
            {"int h, l; imulExtended(-n, 0x40000001, h, l); uint b; usubBorrow(u, 5u, b); return h * 10 + l "
             "+ int(b);",
             -23},
            {"return uintBitsToFloat(floatBitsToUint(x) + 0x800000u) + intBitsToFloat(n) + "
             "min(intBitsToFloat(-n), y);",
             -FLT_MAX},
            {"return float(packUnorm4x8(vec4(x, y, 0.2, 0))) + unpackSnorm2x16(0x80014000u * (u / 4u)).y;",
             3342590},
        });
}

TEST(RuleLanguage, HasVectorsOfFourAndMatrices) {
    expectResults(
        "",
        {
            {"vec4 v = vec4(vec2(x, y), 1, n); v.wz = v.xy; return v.a * 10.0 + v.q + v[2] + x.xxx.z;", 34},
            {"return length(vec4(x, n, 12, 84)) + normalize(vec4(x, x, -x, x)).z + limit(vec4(n), 2.0).w;",
             85.5F},
            {"mat2 m = mat2(1, 2, x, n); return (m * vec2(1, 10)).y + 100.0 * (vec2(1, 10) * m).y;", 4342},
            {"mat3 m = mat3(x); m[n - 3] = vec3(1, 2, 3); m *= m; return m[1][0] + m[1].z + mat2(m)[0][0];",
             29},
            {"mat2 m = inverse(mat2(1, 2, x, n)); return m[1][0] + determinant(mat3(1, 2, 0, x, n, 0, 0, 0, "
             "y));",
             5.5F},
            {"mat4 m = mat4(mat2(1, 2, x, n)); m[3][0] = y; return (inverse(m) * m)[3][3] + determinant(m) + "
             "inverse(m)[3][1];",
             1},
            {"mat3x2 m = outerProduct(vec2(x, y), vec3(1, 2, 5)); return transpose(m)[1][2] + (m * "
             "vec3(1)).x;",
             14},
            {"return (matrixCompMult(mat2(x), mat2(y)) + 1.0 - mat2(n) / 2.0)[1][1] + float(mat2(x) == "
             "mat2(3));",
             -6},
            {"bvec2 b = lessThan(vec2(x, y), vec2(0)); return float(any(b)) + float(all(not(b))) + "
             "mix(vec2(2), vec2(4), b).y;",
             5},
            {"return float(all(equal(ivec2(n), ivec2(4)))) + float(greaterThanEqual(uvec2(u), uvec2(4, "
             "5)).y);",
             1},
            {"return reflect(vec2(x, y), vec2(0, 1)).y + faceforward(vec2(x), vec2(1), vec2(1)).x + "
             "refract(vec2(0, -1), vec2(0, 1), x).y;",
             -2},
            {"float w; float f = modf(y * 1.25, w); int e; float m = frexp(x, e); return w + f + ldexp(m, e "
             "+ n);",
             45.5F},
            {"return round(x - 0.5) + ceil(y / 4.0) + trunc(y * 0.8) + exp2(x) + log2(float(n)) + "
             "degrees(PI) + fma(x, y, 1.0);",
             186},
        });
}

TEST(RuleLanguage, HasArrays) {
    expectResults(
        R"(
        const int N = 2 + 1;
        const float PRIMES[] = float[](2, 3, 5, 7, 11);
        uniform float table[2][N] = {{1, 2, 3}, {4, 5, 6}};
        uniform ivec2 cells[4] = ivec2[4](ivec2(1, 2), ivec2(3, 4), ivec2(5, 6), ivec2(7, 8));
        struct Path { vec2 points[N]; int used; };
        float sum(float values[N]) { float s = 0.0; for (int i = 0; i < values.length(); i++) s += values[i]; return s; }
        float[2] both(float a) { return float[2](a, -a); }
        void clear(out float values[N]) { values = float[N](0, 0, 0); })",
        {
            {"float s = 0.0; for (int i = 0; i < 5; i++) if (i < n) s += PRIMES[i + 1]; return s;", 26},
            {"return PRIMES[n] + PRIMES[u - 4u] + PRIMES.length();", 18},
            {"return table[n - 3][n - 2] + 10.0 * sum(table[n - 4]) + cells[n - 2].y;", 72},
            {"float a[N * 2]; for (int i = 0; i < 6; i++) a[i] = i * x; a[n]++; a[n + 1] *= a[1]; "
             "return a[4] + a[5];",
             58},
            {"Path p; p.points[n - 3].yx = vec2(x, y); p.points[n - 2][n - 3] = 5.0; return "
             "p.points[1].x + p.points[2].y;",
             3},
            {"float[N] a = {x, y, 1}, b = a; clear(a); return sum(a) + sum(b) + both(x)[n - 3] + "
             "float(a != b);",
             0},
            {"Path p = {{vec2(1), {x, y}, vec2(3)}, n}; int grid[2][2]; grid[n / 4][n % 2] = "
             "p.used; return grid[1][0] * p.points[1].y;",
             -8},
        });
    EXPECT_EQ(resultOf("uniform float t[5] = {1, 2, 3, 4, 5};",
                       "float c[] = {7, 8}; return t[n * 9] + 10.0 * t[-n] + c[n];", "uniform"),
              23);
}

TEST(RuleLanguage, HasSwitchesLoopsAndGlobals) {
    expectResults(
        R"(
        float counter = x;
        struct Pair { int a, b; } last;
        float next() { return ++counter; }
        void note(int a) { if (a > 5) return; last.a = a; }
        int kind(int a) { switch (a) { case 1: case 2: return 10; case 4: if (a > x) return 20; default: return 30; } })",
        {
            {"int s = 0; switch (n) { case 3: s = 1; case 4: s += 2; case 5: s += 4; break; default: s = 99; "
             "} return s;",
             6},
            {"int s = 0; switch (u) { default: s = 1; case 7u: float a = 2.0; s += int(a); break; case 9: a "
             "= 1.0; } return s;",
             3},
            {"int s = 0; for (int i = 0; i < 6; i++) { switch (i - n) { case 0: continue; case -1: break; "
             "default: s += i; } s += 100; } return s;",
             508},
            {"return kind(n) + kind(n - 2) + kind(n + 1);", 60},
            {"int i = 0, s = 0; while (i < n && i < 9) s += i++; do s *= 2; while (false); return s + i * "
             "100;",
             412},
            {"int s = 0; for (int i = 0; i < min(n, 9); i++) s++; for (int i = 1; i <= clamp(n, 0, 3); i++) "
             "s += 10; return s;",
             34},
            {"vec2 vec = vec2(x, n); return length(vec);", 5},
            {"int i = 0; for (;;) { if (++i == 3) break; } return i;", 3},
            {"float a = next(); if (y > 0.0) next(); if (x > 0.0) next(); return a + 10.0 * next();", 64},
            {"note(n); note(n * 2); if (n < 0) note(1); return last.a;", 4},
        });
}

TEST(RuleLanguage, HasAPreprocessor) {
    expectResults(
        R"(
        #version 430 core
        #extension GL_ARB_shading_language_420pack : enable
        precision highp float;
        layout(local_size_x = 256) in;
        layout(std140, binding = 0) uniform Tuning { float gain; };
        #define SIZE 3
        #define SQUARE(a) ((a) * (a))
        #define MIX(a, b) (a + \
                           10.0 * b)
        #define ALIAS SQUARE
        #define JOINED(a, b) a ## b
        #define NOTHING()
        #define y (y + 1.0)
        #if SIZE > 2 && defined(SQUARE) && !defined UNKNOWN
        #  ifdef UNKNOWN
             "not a rule" @ #error
        #  elif SIZE * 2 == 6
             const float chosen = 1.0;
        #  else
             const float chosen = 2.0;
        #  endif
        #else
           const float chosen = 3.0;
        #endif
        #undef SIZE
        #ifndef SIZE
        #define SIZE 5
        #endif)",
        {
            {"return SQUARE(x + 1.0) + SQUARE(SQUARE(2)) + ALIAS(n) NOTHING();", 48},
            {"float a[SIZE], SQUARE = y; return MIX(max(x, 1.0), chosen) + a.length() + SQUARE + gain;", 17},
            {"return JOINED(cho, sen) + JOINED(1, 2) + JOINED(, x);", 16},
        });
}

TEST(RuleLanguage, LetsARulesOwnNamesHideBuiltInOnes) {
    expectResults(
        R"(
        const float PI = 3.0;
        struct vec4 { vec3 v; float w; };
        struct Totals { bool any; };
        float round(float a) { return 7.0; }
        float mat2(float a) { return a; }
        float size(float a) { return a; }
        float tally(float a) { return a; }
        float abs(float a) { return 9.0; })",
        {
            {"float uint = PI, case_ = vec4(vec3(1), 2.0).w; return uint + case_ + round(n) + mat2(x);", 15},
            // An exact match wins, whoever defines it.
            {"return abs(y) + abs(-n);", 13},
        });
}

TEST(RuleLanguage, OfOldFilesKeepsItsMeaning) {
    const SharedRule compiled = ruleReturning("uniform int n = 4; float abs(float a) { return 9.0; }",
                                              "return float(n * 1000000000 - 0x80000000) + abs(-n);");
    const std::array<std::uint32_t, 2> words = {0, 4};
    EXPECT_EQ(compiled.rule->find(2, rule::Edition::Rules2)->reach(words), 9);
    EXPECT_EQ(compiled.rule->find(2)->reach(words), 1852516356.0F);
}

TEST(RuleUniforms, TakeTheirSlidersFromComments) {
    const SharedRule compiled =
        compileRule(ruleWith("uniform float a = -0.1; // [-1, 1e0] Help, with [1].\n"
                             "// [2, 8] From above.\nuniform int b = 2 * 2;\n"
                             "// Not this.\nuniform bool c = true; // [1] Cited.\n"
                             "uniform float d; /* Before. [0, 3] */\n"
                             "uniform vec3 e = vec3(1, 0.5, 0); // [color] A tint.\nuniform vec f;\n"
                             "uniform int g[2][2] = {{1, 2},\n{3, -4}}; // [-9, 9] After.",
                             "", ""),
                    "a.glsl");
    Names found;
    for (const Parameter& key : compiled.rule->keys(2))
        found.push_back(fmt::format("{} = {} [{}, {}] {}", key.key, toToml(key.initial), key.slider.low,
                                    key.slider.high, key.help));
    EXPECT_EQ(found, Names({"rule.sight = 9 [0, 36] ", "rule.a = -0.1 [-1, 1] Help, with [1].",
                            "rule.b = 4 [2, 8] From above.", "rule.c = true [0, 1] [1] Cited.",
                            "rule.d = 0 [0, 3] Before.", "rule.e = [1, 0.5, 0] [0, 1] A tint.",
                            "rule.f = [0, 0] [0, 1] ", "rule.g = [[1, 2], [3, -4]] [-9, 9] After."}));
}

}  // namespace
}  // namespace murmur::test
