#include "rule/rule.h"

#include <algorithm>

#include "base/text.h"
#include "rule/checker.h"
#include "rule/entry_points.h"
#include "rule/glsl_printer.h"
#include "rule/parser.h"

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

/// What came of compiling for one number of dimensions.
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

/// Of a rule that is wrong in both. In the world that it was not meant for, it goes wrong sooner.
bool seemsMeantFor3D(std::string_view text, const Attempt& flat, const Attempt& solid) {
    if (solid.passedChecker != flat.passedChecker) return solid.passedChecker;
    return solid.progress() > flat.progress() && timesIn(text, "vec3") >= timesIn(text, "vec2");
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
    Attempt flat(text_, 2);
    Attempt solid(text_, 3);
    const bool blamesSolid = flat.program || (!solid.program && seemsMeantFor3D(text_, flat, solid));
    if (const std::optional<Mistake>& mistake = blamesSolid ? solid.mistake : flat.mistake)
        misfit_ = mistake->shownIn(text_, file);
    if (!flat.program && !solid.program) throw InputError("{}", misfit_);
    programs_ = {std::move(flat.program), std::move(solid.program)};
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
        dimensions, naturalDimensions(), misfit_);
}

}  // namespace murmur::rule
