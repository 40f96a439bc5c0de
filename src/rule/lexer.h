#pragma once

#include <vector>

#include "rule/listing.h"
#include "rule/mistake.h"

namespace murmur::rule {

struct Token {
    enum class Kind { Word, Literal, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text;
    Offset offset = 0;
    Scalar type = Scalar::None;  ///< Of a literal, as are the bits.
    std::uint32_t bits = 0;

    [[nodiscard]] Offset end() const { return offset + static_cast<Offset>(text.size()); }
};

struct Comment {
    std::string_view words;  ///< Without its marks.
    Offset offset = 0;
};

struct Lexed {
    std::vector<Token> tokens;  ///< The last is the End.
    std::vector<Comment> comments;
};

/// The result refers to `text`, whose lines end in '\n' alone.
Lexed lex(std::string_view text);

}  // namespace murmur::rule
