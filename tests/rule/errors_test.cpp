// Worked examples of the compiler's errors and notices.
#include "base/text.h"
#include "rule/examples.h"

namespace murmur::test {
namespace {

std::string errorOf(const std::string& text) {
    try {
        const SharedRule compiled = compileRule(text, "a.glsl");
        compiled.rule->require(compiled.rule->naturalDimensions(), rule::Edition::Current);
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
                error.find(words) != std::string::npos && split(error, '\n').size() == 3)
        << text << '\n'
        << error;
}

using Mistakes = std::vector<std::pair<std::string, std::string>>;

TEST(RuleErrors, InAFunctionHaveTheirPlaceAndAWayOut) {
    for (const auto& [code, words] :
         Mistakes{{"float a = 1.0$\nfloat b;", "';' is missing"},
                  {"float a = $sihgt;", "did you mean 'sight'"},
                  {"vec2 a = $velocity;", "did you mean 'self.velocity'"},
                  {"float a = $other.distance;", "not given 'other'"},
                  {"float a = $lerp(1.0, 2.0, 0.5);", "mix(a, b, t)"},
                  {"float a = $lenght(sums.way);", "did you mean 'length'"},
                  {"$double a;", "use float"},
                  {"$while (true) {}", "never ends"},
                  {"switch ($sight) { case 1: break; }", "take an int"},
                  {"switch (self.id) { case 1: case $1: break; }", "a constant of its own"},
                  {"$case 1: ;", "inside a switch"},
                  {"float a[$self.id];", "needs a size"},
                  {"float a[$2000];", "up to 1,024"},
                  {"float a[2] = ${1.0};", "takes 2 values"},
                  {"float a[2]; a[$2] = 1.0;", "from 0 to 1"},
                  {"mat2 m; vec3 v = m $* vec3(1.0);", "a mat2 and a vec3"},
                  {"float a = sums.way.$length();", "length(v)"},
                  {"float a = 1.0 $<< 2;", "an int or a uint"},
                  {"bool a = true $& false;", "write &&"},
                  {"float a = $3000000000;", "add .0"},
                  {"int a = $5000000000;", "32 bits"},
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
                  {"self.id $+= 1;", "keeps its id"},
                  {"sums.nearest.$species = 1;", "only itself"},
                  {"$sight = 1.0;", "cannot be changed"},
                  {"$normalize(self.velocity);", "thrown away"},
                  {"float a; float $a;", "already"},
                  {"if (true $and false) {}", "write &&"},
                  {"float $out = 1.0;", "keeps 'out' for itself"},
                  {"float a = $bogus;", "must be defined"},
                  {"$break;", "in a loop"},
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
                  {"other.$velocity += other.offset;", "only itself"},
                  {"other.$id = 1; sums.seen += other.id;", "only itself"},
                  {"sums.nearest $= other;", "pick("},
                  {"if (other.distance $< sums.nearest.distance) sums.seen += 1.0;", "pick("}})
        expectError(ruleWith("", code, ""), words);
}

TEST(RuleErrors, KeepActsFromDependingOnOrder) {
    const char* cells = "struct Cell { float food; };";
    for (const auto& [code, words] : Mistakes{
             {"hatch(self); if (random() < 0.5) $hatch(self);", "only once a step"},
             {"for (int i = 0; i < 2; ++i) $take(self.position, Cell(1.0));", "only once a step"},
             {"if (!eat(sums.nearest)) $take(self.position, Cell(1.0));", "depends on the result"},
             {"if (take(self.position, Cell(1.0)).food > 0.0) $eat(sums.nearest);", "depends on the result"},
             {"$take(self.position, Cell(float(eat(sums.nearest))));", "depends on the result"},
             {"for (int i = 0; i < 65; ++i) $deposit(vec2(i), Cell(1.0));", "at most 64"}})
        expectError(ruleWith(cells, "", code), words);
    for (const char* act :
         {"$die();", "$hatch(self);", "$eat(other);", "$deposit(self.position, Cell(1.0));"})
        expectError(ruleWith(cells, act, ""), "only in respond");
    const char* eitherWay =
        "float luck = random(); if (luck < 0.5) hatch(self); else if (luck < 0.7) hatch(self);";
    EXPECT_EQ(errorOf(ruleWith(cells, "", eitherWay)), "no error");
}

TEST(RuleErrors, OfCellsAndPicturesHaveTheirPlaceAndAWayOut) {
    const char* reads = "cellAt(self.position);";
    expectError(ruleWith("", "", std::string("$") + reads), "struct Cell {");
    expectError(ruleWith("struct Cell { int $n; };", "", reads), "only floats");
    expectError(ruleWith("struct Cell { vec3 a; vec2 $b; };", "", reads), "up to 4 floats");
    for (const auto& [code, words] : Mistakes{
             {"struct Cell { float a; }; void $update(Cell c, vec p) {}", "inout Cell cell, vec position"},
             {"struct Cell { float a; }; void start(inout Cell c, vec p) { c = $cellAt(p); }",
              "its position"},
             {"sampler2D $photo;", "uniform sampler2D photo;"}})
        expectError(ruleWith(code, "", ""), words);
}

TEST(RuleErrors, AtTheTopHaveTheirPlaceAndAWayOut) {
    for (const auto& [code, words] : Mistakes{
             {"$#include <noise>", "paste the text in"},
             {"$#if 1", "no #endif"},
             {"$#endif", "no #if"},
             {"#if $0.5\n#endif", "whole numbers"},
             {"$# a comment", "start a comment with //"},
             {"#define F(a) a\nconst int b = $F(1, 2);", "takes 1 argument"},
             {"#define BAD (1.0 + oops)\nconst float b = 2.0 * $BAD;", "unknown name 'oops'"},
             {"#define A A\nconst float b = $A;", "unknown name 'A'"},
             {"layout(std430) $buffer Boids { vec4 boids[]; };", "gather is given each neighbour"},
             {"struct S { float a; }; uniform $S goal;", "cannot be a struct"},
             {"uniform float $a[600];", "512 numbers"},
             {"struct A { B b; }; struct B { $A a; };", "inside itself"},
             {"struct Totals { float n; }; void $tally(inout Totals t, Boid b) { t.n += world.totals.n; }",
              "before the totals"},
             {"uniform float $file;", "another name"},
             {"uniform float a = 1.0; $// [5, 1]", "[low, high]"},
             {"const float a = $sight * 2.0;", "only constants"},
             {"struct Memory { mat4 a; int $b; };", "up to 16 numbers"},
             {"struct $Boid { float a; };", "already"},
             {"float $f(float x) { if (x > 0.0) return x; }", "without a result"},
             {"float f(float x) { return g(x); } float g(float x) { return $f(x); }", "no recursion"},
             {"void $Strat(inout Boid self) {}", "name it start"},
             {"uniform float a; $// [-PI, PI]", "plain numbers"},
             {"void $start(Boid self) {}", "void start(inout Boid self)"},
             {"vec3 $colour(Boid self) { return vec3(1.0); }", "name it color"},
             {"$// caf\xE9", "UTF-8"}})
        expectError(ruleWith(code, "", ""), words);
    expectError("$", "add: void respond(inout Boid self)");
    expectError("struct Sums { bool $n; };", "count with += 1");
    expectError("struct Sums { Neighbor a[4], $b; };", "up to 4 of type Neighbor");
    expectError("struct Sums { vec3 a, b, c, d, e, $f; };", "up to 16 numbers");
    expectError(
        "struct Sums { float n; }; float $reach() { return world.size.x; } void respond(inout Boid b, Sums "
        "s) {}"
        "void gather(inout Sums s, Boid b, Neighbor n) {}",
        "only uniforms");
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
    std::string macros = "#define M0 1.0\n";
    for (int level = 1; level < 400; ++level) {
        macros += fmt::format("#define M{0} M{1} + M{1}\n", level, level - 1);
        if (level < 60)
            doubling += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}", level, level - 1);
        if (level < 60) structs += fmt::format("struct S{0} {{ S{1} a, b; }};", level, level - 1);
        chain += fmt::format("float f{}(float x) {{ return f{}(x); }}", level, level - 1);
    }
    for (const auto& [text, words] : Mistakes{
             {ruleWith(doubling, "", "self.velocity.x = f59(sight);"), "too large"},
             {ruleWith(chain, "", "self.velocity.x = f399(sight);"), "too deep"},
             {ruleWith(macros, "", "self.velocity.x = M399;"), "macros expand to more"},
             {ruleWith("#define F(a) a a", "", repeated("F(", 90) + "1" + repeated(")", 90)),
              "macros expand to more"},
             {ruleWith("#define F(a) a", "", repeated("F(", 200) + repeated(")", 200)), "nested too deeply"},
             {ruleWith("", "", "float a[1000]; for (int i = 0; i < 999; i++) a[self.id + i] += 1.0;"),
              "too large"},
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

TEST(RuleErrors, AreShownUpToTenAtOnceAndNoneFollowsFromAnother) {
    const auto linesOf = [](const std::string& text) {
        const std::string error = errorOf(text);
        std::vector<int> lines;
        for (const std::string_view line : split(error, '\n')) {
            if (line.starts_with("a.glsl:")) lines.push_back(std::stoi(std::string(line.substr(7))));
        }
        return lines;
    };
    EXPECT_EQ(linesOf("uniform flaot gain = 1.0;\n"
                      "float broken(float a b) { return a; }\n"
                      "void respond(inout Boid self) {\n"
                      "    float a = 1.0 +;\n"
                      "    float b = a * gain + broken(a)\n"
                      "    vec2 c = unknown;\n"
                      "    if (c.x >) { a = 1.0; } else { a = 2.0; }\n"
                      "    self.velocity = c + a + b;\n"
                      "    self.velocity = 1.0;\n"
                      "}"),
              std::vector({1, 2, 4, 5, 6, 7, 9}));
    EXPECT_EQ(linesOf("void respond(inout Boid self) {\n" + repeated("oops = 1;\n", 30) + "}"),
              std::vector({2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
}

TEST(RuleNotices, PointOutWhatIsAllowedButSeldomMeant) {
    const auto noticesOf = [](std::string_view top, std::string_view gather, std::string_view respond) {
        return joined(compileRule(ruleWith(top, gather, respond), "a.glsl").rule->find(2)->notices);
    };
    EXPECT_EQ(noticesOf("float g;", "g = 1.0; sums.seen += g * random();",
                        "self.velocity = vec2(random(0), gaussian(0)) * random() * random(1);"),
              "");
    EXPECT_TRUE(noticesOf("", "sums.seen += random(0);", "")
                    .starts_with("line 6 of the rule: random(0) gives the same"));
    EXPECT_TRUE(noticesOf("float rnd(float a) { return a * random(3); }", "",
                          "self.velocity.x = rnd(50.) - rnd(50.);")
                    .starts_with("line 2 of the rule: random(3) gives the same"));
    EXPECT_TRUE(noticesOf("float met;", "met += 1.0;", "self.velocity.x = met;")
                    .starts_with("line 2 of the rule: the global 'met'"));
    EXPECT_TRUE(noticesOf("float time;", "", "time += sight; self.velocity.x = time;")
                    .starts_with("line 2 of the rule: the global 'time'"));
    EXPECT_TRUE(noticesOf("uint seed = 1u;", "", "seed = seed * 747796405u + 1u; self.velocity.x = seed;")
                    .starts_with("line 2 of the rule: the global 'seed'"));
    EXPECT_EQ(
        noticesOf("vec2 force; float dt;", "", "dt = 0.1; force += sums.way; self.velocity = force * dt;"),
        "");
    EXPECT_NE(noticesOf("", "", "self.velocity += sums.way; self.position += 0.1 * self.velocity;")
                  .find("moves twice"),
              std::string::npos);
    EXPECT_EQ(noticesOf("", "", "self.position += self.velocity; self.velocity = vec2(0);"), "");
    EXPECT_NE(noticesOf("", "", "self.velocity.x = min(1.0 / 0.0, sight);").find("not infinity"),
              std::string::npos);
}

}  // namespace
}  // namespace murmur::test
