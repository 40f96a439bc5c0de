#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace murmur::rule {

/// A TextOffset counts bytes from the start of a rule's text.
using TextOffset = std::uint32_t;

/// Every stage throws this compile error. Rule's constructor adds the file name and makes it an InputError.
class Mistake : public std::runtime_error {
public:
    template <class... Args>
    Mistake(TextOffset where, fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)), offset(where) {}

    /// Makes one that is never shown, because it only follows from an earlier mistake.
    static Mistake followingFromAnother() { return {0, ""}; }
    /// Returns a copy after which the compiler looks for no more.
    [[nodiscard]] Mistake final() const {
        Mistake copy = *this;
        copy.isFinal = true;
        return copy;
    }

    /// Returns "file:line:column: message", then the source line, then a caret under the column.
    [[nodiscard]] std::string shownIn(std::string_view text, std::string_view file) const;

    TextOffset offset;
    bool isFinal = false;
};

/// Collects a rule's mistakes, so that several can be shown at once.
class Mistakes {
public:
    static constexpr std::size_t kMostShown = 10;

    /// This is thrown when it is no use going on.
    struct GiveUp : std::exception {};

    /// Runs `work` and notes the mistake that it throws, if any. Returns whether there was none.
    template <class Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const Mistake& mistake) {
            note(mistake);
            return false;
        }
    }
    void note(const Mistake& mistake);
    /// Throws GiveUp if there has been any mistake.
    void requireNone() const;

    std::vector<Mistake> found;  ///< They are in the order of the text.
    /// These names may have been defined by code that had a mistake, so it is no news if they are unknown.
    std::set<std::string, std::less<>> excused;
};

/// Counts one level of recursion while it lives, so that a deeply nested rule cannot overflow the stack.
class DepthGuard {
public:
    DepthGuard(int& depth, int limit, TextOffset where, const char* message) : depth_(depth) {
        if (depth == limit) throw Mistake(where, "{}", message).final();
        ++depth;
    }
    ~DepthGuard() { --depth_; }

private:
    int& depth_;
};

/// Returns the line that contains `offset`, without its newline.
std::string_view lineAt(std::string_view text, TextOffset offset);
std::size_t lineNumberAt(std::string_view text, TextOffset offset);

/// Returns what to write in place of a GLSL word that rules lack, or an empty string for any other word.
std::string_view adviceOn(std::string_view word);

/// Returns the error message for an unknown name. It gives the advice for that word, or else suggests the
/// closest of `known`. `kind` is "name", "type" or "function".
std::string unknownWord(std::string_view kind, std::string_view word, const std::vector<std::string>& known);

}  // namespace murmur::rule
