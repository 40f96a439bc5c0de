#pragma once

#include "base/error.h"

namespace murmur::rule {

/// A byte's offset in a rule's text.
using Offset = std::uint32_t;

/// What the compiler's stages throw. Only compile() knows the file, and makes it an InputError.
class Mistake : public std::runtime_error {
public:
    template <class... Args>
    Mistake(Offset where, fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)), offset(where) {}

    /// "file:line:column: words", then the line, and a caret under the column.
    [[nodiscard]] std::string shownIn(std::string_view text, std::string_view file) const;

    Offset offset;
};

/// The line that holds `offset`, without its end.
std::string_view lineAt(std::string_view text, Offset offset);
std::size_t lineNumberAt(std::string_view text, Offset offset);

}  // namespace murmur::rule
