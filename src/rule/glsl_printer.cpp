#include "rule/stages.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <set>

#include "base/text.h"

namespace murmur::rule {
namespace {

/// Up to this cost, the GPU does a pair's work for every candidate, which is less than coming back for those
/// in range. A greater share of the candidates is in range in 2D than in 3D.
constexpr int kShortGatherIn2D = 75;
constexpr int kShortGatherIn3D = 30;

const char* glslNameOf(Scalar type) {
    return type == Scalar::Real ? "float" : type == Scalar::Mask ? "bool" : "int";
}

std::string literalOf(const Step& constant) {
    if (constant.type == Scalar::Mask) return constant.index != 0 ? "true" : "false";
    const auto whole = static_cast<std::int32_t>(constant.index);
    if (constant.type != Scalar::Real)
        return whole == INT32_MIN ? "(-2147483647 - 1)" : std::to_string(whole);
    const std::string digits = fmt::format("{}", std::bit_cast<float>(constant.index));
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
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
    /// `result` returns the statement that stores one result.
    using PrintResult = std::function<std::string(const Step&, const std::string&)>;

    ListingPrinter(const Listing& listing, std::string_view text, PrintResult result)
        : listing_(listing), text_(text), result_(std::move(result)) {}

    [[nodiscard]] std::string statements(Section section) const {
        std::string lines;
        std::size_t quotedLine = 0;
        for (const Step& step : listing_[section]) {
            const std::size_t place = &step - listing_.steps.data();
            if (!text_.empty() && infoOf(step.op).isPure && lineNumberAt(text_, step.offset) != quotedLine) {
                quotedLine = lineNumberAt(text_, step.offset);
                lines += fmt::format("    // line {}: {}\n", quotedLine,
                                     fitForComment(lineAt(text_, step.offset)));
            }
            if (step.op == Op::Result) {
                lines += fmt::format("    {};\n", result_(step, nameOf(step.operands[0], place)));
            } else if (step.type == Scalar::None) {
                lines += fmt::format("    {};\n", expressionAt(place));
            } else {
                lines += fmt::format("    {} t{} = {};\n", glslNameOf(step.type), place, expressionAt(place));
            }
        }
        return lines;
    }

    /// Returns the indices of the per-boid steps whose values the per-pair steps use.
    [[nodiscard]] std::set<std::size_t> known() const {
        std::set<std::size_t> places;
        for (std::size_t place = 0; place < listing_.steps.size(); ++place) {
            for (const std::size_t operand : listing_.steps[place].inputs()) {
                if (isKnown(operand, place)) places.insert(operand);
            }
        }
        return places;
    }

private:
    [[nodiscard]] bool isKnown(std::size_t operand, std::size_t user) const {
        const std::size_t firstOfPair = listing_.starts[static_cast<int>(Section::Pair)];
        return operand < firstOfPair && user >= firstOfPair && listing_.steps[operand].op != Op::Constant;
    }

    [[nodiscard]] std::string nameOf(std::size_t operand, std::size_t user) const {
        if (listing_.steps[operand].op == Op::Constant) return literalOf(listing_.steps[operand]);
        return fmt::format("{}t{}", isKnown(operand, user) ? "known." : "", operand);
    }

    [[nodiscard]] std::string expressionAt(std::size_t place) const {
        constexpr std::string_view kGuard = "kept";
        const Step& step = listing_.steps[place];
        std::string_view pattern = infoOf(step.op).expression;
        std::string expression;
        if (step.guard != Guard::Both && pattern.starts_with(kGuard)) {
            expression = step.guard == Guard::Neither ? "inRange" : "notTooLarge";
            pattern.remove_prefix(kGuard.size());
        }
        const auto isOfName = [&](std::size_t at) {
            return at < pattern.size() && std::isalnum(pattern[at]) != 0;
        };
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
    PrintResult result_;
};

std::string printGather(const Listing& gather, std::string_view text) {
    const ListingPrinter printer(gather, text, [](const Step& /*result*/, const std::string& value) {
        return "known.closeSquared = " + value;
    });
    std::string fields;
    std::string assignments = gather.results.empty() ? "    known.closeSquared = 0.0;\n" : "";
    for (const std::size_t place : printer.known()) {
        fields += fmt::format("    {} t{};\n", glslNameOf(gather.steps[place].type), place);
        assignments += fmt::format("    known.t{0} = t{0};\n", place);
    }
    constexpr std::string_view kParameters =
        "inout RuleSum sums[REAL_SUMS], inout uint words[SUM_WORDS], Boid boid, Known known, Pair pair";
    return fmt::format(
        "// What gather() works out from the boid alone, and so only once.\n"
        "struct Known {{\n    float closeSquared;\n{0}}};\n\n"
        "void prepareToGather(Boid boid, out Known known) {{\n{1}{2}}}\n\n"
        "// What gather() does for any neighbour.\n"
        "void gatherAny({3}) {{\n{4}}}\n\n"
        "// What it does only for a close one.\n"
        "void gatherClose({3}) {{\n{5}}}\n\n",
        fields, printer.statements(Section::Boid), assignments, kParameters,
        printer.statements(Section::Pair), printer.statements(Section::ClosePair));
}

std::string printedAsWord(const Step& result, const std::string& value) {
    return fmt::format("{}({})", result.type == Scalar::Real ? "bitsOf" : "asWord", value);
}

/// Returns the statement that stores one of a boid's results in the variable `boid`.
std::string assignmentTo(std::string_view boid, std::uint32_t index, const Step& result,
                         const std::string& value) {
    if (index < kPositionResult) return fmt::format("{}.velocity[{}] = {}", boid, index, value);
    const std::string word = printedAsWord(result, value);
    if (index < kTagResult) return fmt::format("{}.position[{}] = {}", boid, index - kPositionResult, word);
    if (index == kTagResult) return fmt::format("{}.tag = {}", boid, word);
    return fmt::format("{}.state[{}] = {}", boid, index - kMemoryResult, word);
}

std::string assignmentOfRespond(const Step& result, const std::string& value) {
    const std::uint32_t index = result.index;
    if (index < kBoidResults) return assignmentTo("after", index, result, value);
    if (index < kChildResults) {
        constexpr std::array kNames = {"claimedCell", "claimedPrey", "dies", "hatches"};
        return fmt::format("acts.{} = {}", kNames[index - kBoidResults], value);
    }
    if (index < kCellResults) return assignmentTo("acts.child", index - kChildResults, result, value);
    const std::uint32_t change = (index - kCellResults) / kResultsOfCellChange;
    if (index == cellResultOf(change)) return fmt::format("acts.cells[{}] = {}", change, value);
    return fmt::format("acts.amounts[{}][{}] = {}", change, index - cellResultOf(change) - 1, value);
}

constexpr std::string_view kSumParameters = "float sums[REAL_SUMS], uint words[SUM_WORDS]";

std::string printRespond(const Listing& respond, std::string_view text) {
    return fmt::format(
        "// respond(), and the cap on speed.\nvoid respondToSums(Boid boid, {}, inout Boid after) {{\n{}}}\n",
        kSumParameters, ListingPrinter(respond, text, assignmentOfRespond).statements(Section::Boid));
}

std::string printClaim(const Listings& listings, std::string_view text) {
    std::string keeping;
    std::string recalling;
    int place = 0;
    for (const Step& sum : sumsReadBy(listings.respond)) {
        const bool isReal = sum.op == Op::Sum;
        const std::string name = fmt::format("{}[{}]", isReal ? "sums" : "words", sum.index);
        keeping += fmt::format("    keepSum(slot, {}, {}({}));\n", place, isReal ? "bitsOf" : "", name);
        recalling +=
            fmt::format("    {} = {}(keptSum(slot, {}));\n", name, isReal ? "fromBits" : "", place++);
    }
    return fmt::format(
        "#if IS_CLAIMING\n// What respond() asks to take and to eat.\nvoid claim(Boid boid, {0}) "
        "{{\n{1}}}\n\n"
        "// The sums that it reads wait here while the draw is held.\nvoid keepSums(int slot, {0}) "
        "{{\n{2}}}\n"
        "#else\nvoid recallSums(int slot, inout float sums[REAL_SUMS], inout uint words[SUM_WORDS]) "
        "{{\n{3}}}\n"
        "#endif\n\n",
        kSumParameters, ListingPrinter(listings.claim, text, assignmentOfRespond).statements(Section::Boid),
        keeping, recalling);
}

/// Prints a function of one cell, whose results are the four components of `result`.
std::string printOfCell(const Listing& listing, std::string_view text) {
    const auto assignment = [](const Step& result, const std::string& value) {
        return fmt::format("result[{}] = {}", result.index, value);
    };
    return fmt::format("void runOnCell(Boid boid, int ownCell, inout vec4 result) {{\n{}}}\n",
                       ListingPrinter(listing, text, assignment).statements(Section::Boid));
}

std::string printTally(const Program& program, std::string_view text) {
    const auto addition = [](const Step& result, const std::string& value) {
        return fmt::format("addTerm(terms[{0}], {0}, {1})", result.index, value);
    };
    return fmt::format(
        "#define RULE_TOTALS {}\n\nvoid tally(Boid boid, inout Digits terms[RULE_TOTALS]) {{\n{}}}\n",
        program.totals.size(),
        ListingPrinter(program.listings->tally, text, addition).statements(Section::Boid));
}

}  // namespace

std::vector<Step> sumsReadBy(const Listing& respond) {
    std::vector<Step> sums;
    std::ranges::copy_if(respond.steps, std::back_inserter(sums),
                         [](const Step& step) { return step.op == Op::Sum || step.op == Op::SumWord; });
    return sums;
}

std::string printGlsl(const Program& program, Printed part, std::string_view text) {
    const Listings& listings = *program.listings;
    if (part == Printed::Tally) return printTally(program, text);
    if (part == Printed::Update) return printOfCell(listings.update, text);
    if (part == Printed::PaintCells) return printOfCell(listings.paintCell, text);
    if (part == Printed::Paint) {
        const auto assignment = [](const Step& result, const std::string& value) {
            return result.index == kSizeResult ? "size = " + value
                                               : fmt::format("color[{}] = {}", result.index, value);
        };
        return fmt::format("void paint(Boid boid, out vec4 color, out float size) {{\n{}}}\n",
                           ListingPrinter(listings.paint, text, assignment).statements(Section::Boid));
    }
    const int cost = listings.gather.costOf(Section::Pair);
    return fmt::format(
        "#define REAL_SUMS {}\n#define SUM_WORDS {}\n#define HAS_SHORT_GATHER {}\n#define HAS_SEPARATION "
        "{}\n{}\n{}{}{}",
        std::max(listings.realSums, 1U), std::max(listings.sumWords, 1U),
        cost <= kShortGatherIn3D   ? "true"
        : cost <= kShortGatherIn2D ? "(DIM == 2)"
                                   : "false",
        !listings.gather.results.empty(), program.setsSpecies ? "#define SETS_SPECIES\n" : "",
        printGather(listings.gather, text), program.acts.hasClaims() ? printClaim(listings, text) : "",
        printRespond(listings.respond, text));
}

}  // namespace murmur::rule
