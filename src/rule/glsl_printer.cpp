#include "rule/stages.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <set>

#include "base/text.h"
#include "rule/mistake.h"

namespace murmur::rule {
namespace {

/// A sum's words hold this many amounts without a carry; see shaders/models/rule_world.glsl.
constexpr int kAmountsWithoutCarry = 2046;

const char* glslNameOf(Scalar type) {
    return type == Scalar::Real ? "float" : type == Scalar::Int ? "int" : "bool";
}

std::string literalOf(const Step& constant) {
    if (constant.type == Scalar::Mask) return constant.index != 0 ? "true" : "false";
    std::string digits = constant.type == Scalar::Int
                             ? std::to_string(static_cast<std::int32_t>(constant.index))
                             : fmt::format("{}", std::bit_cast<float>(constant.index));
    if (constant.type == Scalar::Real && digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return digits;
}

/// GLSL takes only ASCII, and a backslash would join the next line to the comment.
std::string fitForComment(std::string_view line) {
    std::string shown = printable(trimmed(line), 100);
    std::ranges::replace_if(
        shown, [](char letter) { return letter == '\\' || static_cast<unsigned char>(letter) > '~'; }, '?');
    return shown;
}

class ListingPrinter {
public:
    ListingPrinter(const Listing& listing, std::string_view text) : listing_(listing), text_(text) {}

    /// Prints the steps from `begin` up to `end`. `result` returns the statement that stores one result.
    template <class PrintResult>
    std::string statements(std::size_t begin, std::size_t end, const PrintResult& result) {
        std::string lines;
        std::size_t quotedLine = 0;
        for (std::size_t place = begin; place < end; ++place) {
            const Step& step = listing_.steps[place];
            if (step.op == Op::Constant) continue;
            const bool isComputed = step.op != Op::Result && infoOf(step.op).isPure;
            if (!text_.empty() && isComputed && lineNumberAt(text_, step.offset) != quotedLine) {
                quotedLine = lineNumberAt(text_, step.offset);
                lines += fmt::format("    // line {}: {}\n", quotedLine,
                                     fitForComment(lineAt(text_, step.offset)));
            }
            if (step.op == Op::Result) {
                lines += fmt::format("    {};\n", result(step, nameOf(step.operands[0], place)));
            } else {
                lines += fmt::format("    {} t{} = {};\n", glslNameOf(step.type), place, expressionAt(place));
            }
        }
        return lines;
    }

    /// Returns the indices of the per-boid steps whose values the per-pair steps use.
    [[nodiscard]] std::set<std::size_t> known() const {
        std::set<std::size_t> places;
        for (std::size_t place = listing_.firstOfPair; place < listing_.steps.size(); ++place) {
            const Step& step = listing_.steps[place];
            for (std::size_t i = 0; i < step.arity; ++i) {
                if (isKnown(step.operands[i], place)) places.insert(step.operands[i]);
            }
        }
        return places;
    }

private:
    [[nodiscard]] bool isKnown(std::size_t operand, std::size_t user) const {
        return operand < listing_.firstOfPair && user >= listing_.firstOfPair &&
               listing_.steps[operand].op != Op::Constant;
    }

    [[nodiscard]] std::string nameOf(std::size_t operand, std::size_t user) const {
        if (listing_.steps[operand].op == Op::Constant) return literalOf(listing_.steps[operand]);
        return fmt::format("{}t{}", isKnown(operand, user) ? "known." : "", operand);
    }

    [[nodiscard]] std::string expressionAt(std::size_t place) const {
        const Step& step = listing_.steps[place];
        const std::string_view pattern = infoOf(step.op).expression;
        const auto isOfName = [&](std::size_t at) {
            return at < pattern.size() && std::isalnum(pattern[at]) != 0;
        };
        std::string expression;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            const char letter = pattern[at];
            const bool standsAlone = !isOfName(at - 1) && !isOfName(at + 1);
            if (standsAlone && letter == 'i') {
                expression += std::to_string(step.index);
            } else if (standsAlone && letter >= 'a' && letter <= 'c') {
                expression += nameOf(step.operands[letter - 'a'], place);
            } else {
                expression += letter;
            }
        }
        return expression;
    }

    const Listing& listing_;
    std::string_view text_;
};

std::string printGather(const Listing& gather, std::string_view text) {
    ListingPrinter printer(gather, text);
    const auto addition = [](const Step& result, const std::string& value) {
        return fmt::format("addAmount(ruleSums[{}], {}, seen, pair.weight)", result.index, value);
    };
    std::string fields;
    std::string assignments;
    for (const std::size_t place : printer.known()) {
        fields += fmt::format("    {} t{};\n", glslNameOf(gather.steps[place].type), place);
        assignments += fmt::format("    known.t{0} = t{0};\n", place);
    }
    return fmt::format(
        "// What gather() works out from the boid alone, and so only once.\n"
        "struct Known {{\n{}}};\n\n"
        "void prepareToGather(Boid boid, out Known known) {{\n{}{}}}\n\n"
        "// The rest of gather(), for one neighbour.\n"
        "void gatherPair(inout RuleSum ruleSums[SUMS], Known known, Pair pair, bool seen) {{\n{}}}\n\n",
        fields.empty() ? "    bool nothing;\n" : fields, printer.statements(0, gather.firstOfPair, addition),
        assignments, printer.statements(gather.firstOfPair, gather.steps.size(), addition));
}

std::string printRespond(const Listing& respond, std::string_view text) {
    const auto assignment = [](const Step& result, const std::string& value) {
        if (result.index < kFirstMemoryResult)
            return fmt::format("after.velocity[{}] = {}", result.index, value);
        return fmt::format("after.state[{}] = {}({})", result.index - kFirstMemoryResult,
                           result.type == Scalar::Real ? "bitsOf" : "asWord", value);
    };
    return fmt::format(
        "// respond(), and the cap on speed.\n"
        "void respondToSums(Boid boid, RuleSum ruleSums[SUMS], inout Boid after) {{\n{}}}\n",
        ListingPrinter(respond, text).statements(0, respond.steps.size(), assignment));
}

int mostAmountsInOneSum(const Listing& gather) {
    std::array<int, kMaxSums> amounts{};
    for (const Step& step : gather.steps) {
        if (step.op == Op::Result) ++amounts[step.index];
    }
    return std::max(std::ranges::max(amounts), 1);
}

}  // namespace

std::string printGlsl(const Program& program, Printed part, std::string_view text) {
    if (part == Printed::Step) {
        return fmt::format(
            "#define SUMS {}\n#define MAX_PLAIN_NEIGHBORS {}\n#define HAS_LONG_GATHER true\n\n{}{}",
            std::max<std::size_t>(program.sums.size(), 1),
            kAmountsWithoutCarry / mostAmountsInOneSum(program.gather), printGather(program.gather, text),
            printRespond(program.respond, text));
    }
    if (!program.color) return "";
    const auto assignment = [](const Step& result, const std::string& value) {
        return fmt::format("color[{}] = {}", result.index, value);
    };
    return fmt::format(
        "void paint(Boid boid, out vec3 color) {{\n{}}}\n",
        ListingPrinter(*program.color, text).statements(0, program.color->steps.size(), assignment));
}

}  // namespace murmur::rule
