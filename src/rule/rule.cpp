#include "rule/rule.h"

#include <algorithm>

#include "base/text.h"
#include "rule/stages.h"

namespace murmur::rule {
namespace {

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
    }
    return plain;
}

bool anyFunctionUses(const Program& program, Op op) {
    return program.gather.uses(op) || program.respond.uses(op) ||
           (program.start && program.start->uses(op)) || (program.color && program.color->uses(op));
}

/// Holds the outcome of compiling for one number of dimensions.
struct Attempt {
    std::optional<Program> program;
    std::optional<Mistake> mistake;
    bool passedChecker = false;

    Attempt(std::string_view text, int dimensions) {
        try {
            const Lexed lexed = lex(text);
            Syntax syntax = parse(lexed.tokens);
            const Types types(syntax.structs, dimensions);
            check(syntax, types);
            passedChecker = true;
            Program lowered = lowerEntryPoints(syntax, types, text, lexed.comments);
            lowered.stepGlsl = printGlsl(lowered, Printed::Step);
            lowered.colorGlsl = printGlsl(lowered, Printed::Color);
            lowered.readsFood = anyFunctionUses(lowered, Op::Food);
            lowered.readsSlope = anyFunctionUses(lowered, Op::Slope);
            program = std::move(lowered);
        } catch (const Mistake& found) {
            mistake = found;
        }
    }

    [[nodiscard]] auto progress() const { return std::pair(passedChecker, mistake ? mistake->offset : 0); }
};

std::size_t timesIn(std::string_view text, std::string_view word) {
    std::size_t times = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        ++times;
    return times;
}

/// Guesses the intended dimensions of a rule that fails in both. It fails sooner in the unintended world.
bool seemsMeantFor3D(std::string_view text, const Attempt& in2D, const Attempt& in3D) {
    if (in3D.passedChecker != in2D.passedChecker) return in3D.passedChecker;
    return in3D.progress() > in2D.progress() && timesIn(text, "vec3") >= timesIn(text, "vec2");
}

}  // namespace

std::uint32_t Program::registers() const {
    return std::max(
        {gather.registers, respond.registers, start ? start->registers : 0, color ? color->registers : 0});
}

Rule::Rule(std::string bytes, std::string_view file)
    : text_(withPlainLineEnds(at(std::string(file), [&] { return decodeText(std::move(bytes)); }))) {
    if (text_.size() > kLongestText)
        throw InputError("{}: a rule is at most {} KiB", file, kLongestText >> 10);
    Attempt in2D(text_, 2);
    Attempt in3D(text_, 3);
    const bool blames3D = in2D.program || (!in3D.program && seemsMeantFor3D(text_, in2D, in3D));
    if (const std::optional<Mistake>& mistake = blames3D ? in3D.mistake : in2D.mistake)
        compileError_ = mistake->shownIn(text_, file);
    if (!in2D.program && !in3D.program) throw InputError("{}", compileError_);
    programs_ = {std::move(in2D.program), std::move(in3D.program)};
}

const Program* Rule::find(int dimensions) const {
    const std::optional<Program>& program = programs_.at(dimensions - 2);
    return program ? &*program : nullptr;
}

void Rule::require(int dimensions) const {
    if (find(dimensions) != nullptr) return;
    throw InputError(
        "the world is {0}D, and the rule is written for {1}D; give world.size {1} numbers, or write vec for "
        "the "
        "world's vectors:\n{2}",
        dimensions, naturalDimensions(), compileError_);
}

}  // namespace murmur::rule
