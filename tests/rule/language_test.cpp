// Worked examples of the language, and of its errors.
#include <cfloat>

#include "base/text.h"
#include "support.h"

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
    float later(float x);
    struct Sums { float unused; };
    void gather(inout Sums sums, Boid self, Neighbor other) {}
    void respond(inout Boid self, Sums sums) {}
)";

/// With x = 3, y = -2 and n = 4.
float resultOf(const std::string& body, const char* qualifier) {
    const std::string text = fmt::format(
        "{0} float x = 3.0, y = -2.0; {0} int n = 4; {1} float reach() {{ {2} }} float later(float x) {{ "
        "return x + 1.0; }}",
        qualifier, kHelpers, body);
    const SharedRule compiled = compileRule(text, "example");
    const Settings none;
    const UniformWords uniforms = uniformWordsOf({none, none, compiled.rule.get()});
    return std::bit_cast<float>(rule::evaluate(compiled.rule->find(2)->reach, uniforms.data()));
}

TEST(RuleLanguage, MeansWhatGlslDoesWhetherOrNotItIsFolded) {
    const std::vector<std::pair<std::string, float>> examples = {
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
        {"return float(n * 1000000000 - 2147483647 + int(1e20 * y) + 2147483647);", 0}};
    for (const auto& [body, expected] : examples) {
        for (const char* qualifier : {"const", "uniform"})
            EXPECT_FLOAT_EQ(resultOf(body, qualifier), expected) << body;
    }
}

std::string errorOf(const std::string& text) {
    try {
        compileRule(text, "a.glsl");
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

/// A $ in the text marks where the caret must be.
void expectError(std::string text, const std::string& words) {
    const std::size_t place = text.find('$');
    text.erase(place, 1);
    const std::vector<std::string_view> before = split(std::string_view(text).substr(0, place), '\n');
    const std::string error = errorOf(text);
    EXPECT_TRUE(error.starts_with(fmt::format("a.glsl:{}:{}: ", before.size(), before.back().size() + 1)) &&
                error.ends_with('\n' + std::string(before.back().size(), ' ') + '^') &&
                error.find(words) != std::string::npos)
        << text << '\n'
        << error;
}

std::string ruleWith(std::string_view top, std::string_view gather, std::string_view respond) {
    return fmt::format(
        "uniform float sight = 9.0;\n{}\nstruct Sums {{ vec2 way; float seen; }};\nfloat reach() {{ return "
        "sight; }}\n"
        "void gather(inout Sums sums, Boid self, Neighbor other) {{\n{}\n}}\nvoid respond(inout Boid self, "
        "Sums sums) {{\n{}\n}}\n",
        top, gather, respond);
}

using Mistakes = std::vector<std::pair<std::string, std::string>>;

TEST(RuleErrors, InAFunctionHaveTheirPlaceAndAWayOut) {
    for (const auto& [code, words] :
         Mistakes{{"float a = 1.0$\nfloat b;", "';' is missing"},
                  {"float a = $sihgt;", "did you mean 'sight'"},
                  {"vec2 a = $velocity;", "did you mean 'self.velocity'"},
                  {"float a = $other.distance;", "not given 'other'"},
                  {"float a = $tan(1.0);", "sin(x) / cos(x)"},
                  {"float a = $lenght(sums.way);", "did you mean 'length'"},
                  {"$vec4 a;", "use a vec3 and a float"},
                  {"$while (true) {}", "write a for loop"},
                  {"float a$[3];", "no arrays"},
                  {"int a = 1 $<< 2;", "multiply by 2"},
                  {"float a = 2.0 $^ 2.0;", "pow(x, y)"},
                  {"float a = 2.0 $% 2.0;", "mod(x, y)"},
                  {"int a = $1.5;", "write int(...)"},
                  {"float a = ($float) 1;", "float(x)"},
                  {"if ($sums.seen) return;", "write a comparison"},
                  {"if (sums.way $> 0.0) return;", "length()"},
                  {"self.velocity = $1.0;", "must be a vec2, and this is a float"},
                  {"vec2 a = sums.way $+ vec3(1.0);", "a vec2 and a vec3"},
                  {"vec3 a = $vec3(1.0, 2.0);", "takes 3 numbers"},
                  {"float a = sums.way.$z;", "x and y"},
                  {"float a = sums.way[$2];", "from 0 to 1"},
                  {"float a = self.$speed;", "it has position, velocity"},
                  {"self.$memory.x = 1.0;", "struct Memory"},
                  {"float a = $cross(sums.way, sums.way);", "a.x * b.y - a.y * b.x"},
                  {"self.position $+= vec2(1.0);", "only a boid's velocity and memory"},
                  {"$sight = 1.0;", "cannot be changed"},
                  {"$normalize(self.velocity);", "thrown away"},
                  {"float a; float $a;", "already"},
                  {"if (true $and false) {}", "write &&"},
                  {"float $out = 1.0;", "keeps 'out' for itself"},
                  {"float a = $bogus;", "must be defined"},
                  {"$break;", "in a for loop"},
                  {"for (int i = 0; $i < self.id; i++) {}", "constant bounds"},
                  {"$for (int i = 0; i < 9; i += 0) {}", "never ends"},
                  {"float a = $random(self.id);", "constant int"},
                  {"float a = 1.0 $\xE2\x88\x92 2.0;", "type -"},
                  {"$/* for ever", "never ends"}})
        expectError(ruleWith("", "", code), words);
}

TEST(RuleErrors, KeepGatherFromDependingOnOrder) {
    const char* adder =
        "void add(inout float total, float x) { total += x; } void scale(inout float total) { total $*= 2.0; "
        "}";
    expectError(ruleWith(adder, "add(sums.seen, 1.0); scale(sums.seen);", ""), "only add");
    for (const auto& [code, words] :
         Mistakes{{"sums.seen $= 1.0;", "write += or -="},
                  {"sums.seen $*= 2.0;", "only add"},
                  {"if (sums.seen $< 7.0) sums.seen += 1.0;", "read the sum in respond"},
                  {"sums.seen = $max(sums.seen, other.distance);", "only add"},
                  {"sums.seen $+= sums.way.x;", "only add"},
                  {"sums.way $= sums.way.yx;", "only add"},
                  {"sums.seen = 1.0 $- sums.seen;", "only add"},
                  {"self.velocity $+= other.velocity;", "cannot change the boid"},
                  {"sums.way += other.$position;", "offset"}})
        expectError(ruleWith("", code, ""), words);
}

TEST(RuleErrors, AtTheTopHaveTheirPlaceAndAWayOut) {
    for (const auto& [code, words] :
         Mistakes{{"$#version 430", "delete this line"},
                  {"$#define PI 3.14", "const float"},
                  {"$float count = 0.0;", "struct Memory"},
                  {"uniform $vec2 goal;", "a float, an int or a bool"},
                  {"uniform float $file;", "another name"},
                  {"uniform float a = 1.0; $// [5, 1]", "[low, high]"},
                  {"const float a = $sight * 2.0;", "only constants"},
                  {"struct Memory { vec3 a; vec2 $b; };", "up to 4 numbers"},
                  {"struct $Boid { float a; };", "already"},
                  {"float $f(float x) { if (x > 0.0) return x; }", "without a result"},
                  {"float f(float x) { return g(x); } float g(float x) { return $f(x); }", "no recursion"},
                  {"void $Strat(inout Boid self) {}", "name it start"},
                  {"uniform float a; $// [-PI, PI]", "plain numbers"},
                  {"struct S { float a; } $s;", "outside a function"},
                  {"void $start(Boid self) {}", "void start(inout Boid self)"},
                  {"vec3 $colour(Boid self) { return vec3(1.0); }", "name it color"},
                  {"$// caf\xE9", "UTF-8"}})
        expectError(ruleWith(code, "", ""), words);
    expectError("$", "add: void respond(inout Boid self)");
    expectError("struct Sums { int $n; };", "only floats and vectors");
    expectError("struct Sums { vec3 a, b, c, d, e, $f; };", "up to 16 numbers");
    expectError("struct Sums { float n; }; float $reach() { return world.size.x; }", "only uniforms");
    expectError("void respond(inout Boid self) {\nself.velocity = vec3(1.0);\n$oops = 1.0; }",
                "unknown name");
}

TEST(RuleErrors, CountColumnsInCharacters) {
    EXPECT_EQ(errorOf("\t/* \xC3\xA9 */ @"),
              "a.glsl:1:10: this character can stand only in a comment; names are made of a to z, digits and "
              "_\n /* \xC3\xA9 */ @\n         ^");
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) all += text;
    return all;
}

TEST(RuleErrors, StopARuleThatIsTooLargeOrTooDeep) {
    std::string doubling = "float f0(float x) { return sin(x); }";
    std::string chain = doubling;
    std::string structs = "struct S0 { vec3 a; };";
    for (int level = 1; level < 400; ++level) {
        if (level < 60)
            doubling += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}", level, level - 1);
        if (level < 60) structs += fmt::format("struct S{0} {{ S{1} a, b; }};", level, level - 1);
        chain += fmt::format("float f{}(float x) {{ return f{}(x); }}", level, level - 1);
    }
    for (const auto& [text, words] :
         Mistakes{{ruleWith(doubling, "", "self.velocity.x = f59(sight);"), "too large"},
                  {ruleWith(chain, "", "self.velocity.x = f399(sight);"), "too deep"},
                  {ruleWith(structs, "", ""), "too large"},
                  {ruleWith("", "", "for (int i = 0; i < 999; i++) self.velocity = sin(self.velocity);"),
                   "the limit is"},
                  {ruleWith("", "", "float a = " + repeated("(", 50'000)), "nested too deeply"},
                  {ruleWith("", "", "float a = " + repeated("- ", 50'000)), "nested too deeply"},
                  {ruleWith("", "", repeated("{", 50'000)), "nested too deeply"},
                  {ruleWith("", "", "float a = 1.0" + repeated("+1.0", 50'000)), "too long"},
                  {repeated(" ", 300'000), "at most 256 KiB"}})
        EXPECT_NE(errorOf(text).find(words), std::string::npos) << errorOf(text);
}

TEST(RuleUniforms, TakeTheirSlidersFromComments) {
    const SharedRule compiled = compileRule(ruleWith("uniform float a = -0.1; // [-1, 1e0] Help, with [1].\n"
                                                     "// [2, 8] From above.\nuniform int b = 2 * 2;\n"
                                                     "// Not this.\nuniform bool c = true; // [1] Cited.\n"
                                                     "uniform float d; /* Before. [0, 3] */",
                                                     "", ""),
                                            "a.glsl");
    Names found;
    for (const Parameter& key : compiled.rule->keys())
        found.push_back(fmt::format("{} = {} [{}, {}] {}", key.key, toToml(key.initial), key.slider.low,
                                    key.slider.high, key.help));
    EXPECT_EQ(found, Names({"rule.sight = 9 [0, 36] ", "rule.a = -0.1 [-1, 1] Help, with [1].",
                            "rule.b = 4 [2, 8] From above.", "rule.c = true [0, 1] [1] Cited.",
                            "rule.d = 0 [0, 3] Before."}));
}

}  // namespace
}  // namespace murmur::test
