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

/// Holds the outcome of compiling for one number of dimensions.
struct Attempt {
    std::optional<Program> program;
    Mistakes mistakes;
    bool passedChecker = false;

    Attempt(std::string_view text, int dimensions, Edition edition) {
        try {
            mistakes.attempt([&] { compile(text, dimensions, edition); });
        } catch (const Mistakes::GiveUp&) {
            program.reset();
        }
    }

    void compile(std::string_view text, int dimensions, Edition edition) {
        Lexed lexed = lex(text);
        preprocess(lexed, mistakes);
        Syntax syntax = parse(lexed.tokens, mistakes);
        Types types(syntax, dimensions, edition, mistakes);
        check(syntax, types, mistakes, edition);
        mistakes.requireNone();
        passedChecker = true;
        program = lower({text, lexed.comments, syntax, types, edition}, mistakes);
    }
};

std::size_t timesIn(std::string_view text, std::string_view word) {
    std::size_t times = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        ++times;
    return times;
}

/// Guesses the intended dimensions of a rule that fails in both. It fails more in the unintended world.
bool seemsMeantFor3D(std::string_view text, const Attempt& in2D, const Attempt& in3D) {
    if (in3D.passedChecker != in2D.passedChecker) return in3D.passedChecker;
    const auto merit = [](const Attempt& attempt) {
        return std::pair(-std::ssize(attempt.mistakes.found), attempt.mistakes.found.at(0).offset);
    };
    return merit(in3D) > merit(in2D) && timesIn(text, "vec3") >= timesIn(text, "vec2");
}

}  // namespace

Rule::Rule(std::string bytes, std::string_view file)
    : text_(withPlainLineEnds(at(std::string(file), [&] { return decodeText(std::move(bytes)); }))),
      file_(file) {
    if (text_.size() > kLongestText)
        throw InputError("{}: a rule is at most {} KiB", file, kLongestText >> 10);
    // A file's rules version is not known yet, so require() is left to refuse what only an old file may hold.
    for (const Edition edition : {Edition::Current, Edition::Rules2}) {
        newest_ = edition;
        if (describing(2) != nullptr) return;
    }
    throw InputError("{}", compiled(Edition::Current).errors);
}

const Rule::Compiled& Rule::compiled(Edition edition) const {
    Compiled& result = editions_[static_cast<int>(edition)];
    std::call_once(result.once, [&] {
        Attempt in2D(text_, 2, edition);
        Attempt in3D(text_, 3, edition);
        const bool blames3D = in2D.program || (!in3D.program && seemsMeantFor3D(text_, in2D, in3D));
        std::vector<std::string> shown;
        for (const Mistake& mistake : (blames3D ? in3D : in2D).mistakes.found)
            shown.push_back(mistake.shownIn(text_, file_));
        result.errors = joined(shown, "\n");
        result.programs = {std::move(in2D.program), std::move(in3D.program)};
    });
    return result;
}

const Program* Rule::find(int dimensions, Edition edition) const {
    const std::optional<Program>& program = compiled(edition).programs.at(dimensions - 2);
    return program ? &*program : nullptr;
}

const Program* Rule::describing(int dimensions) const {
    const Program* fitting = find(dimensions, newest_);
    return fitting != nullptr ? fitting : find(dimensions == 2 ? 3 : 2, newest_);
}

void Rule::require(int dimensions, Edition edition) const {
    if (find(dimensions, edition) != nullptr) return;
    const int other = dimensions == 2 ? 3 : 2;
    if (find(other, edition) == nullptr) throw InputError("{}", compiled(edition).errors);
    throw InputError(
        "the world is {0}D, and the rule is written for {1}D; give world.size {1} numbers, or write vec for "
        "the world's vectors:\n{2}",
        dimensions, other, compiled(edition).errors)
        .about(Cause::Other, "world.size");
}

}  // namespace murmur::rule
