#pragma once

#include <vector>

#include "rule/listing.h"
#include "rule/mistake.h"

namespace murmur::rule {

struct Token {
    enum class Kind { Word, Literal, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text;
    TextOffset offset = 0;
    Scalar type = Scalar::None;  ///< Only a literal has a type and bits.
    std::uint32_t bits = 0;

    [[nodiscard]] TextOffset end() const { return offset + static_cast<TextOffset>(text.size()); }
};

struct Comment {
    std::string_view words;  ///< This excludes the comment's delimiters.
    TextOffset offset = 0;
};

struct Lexed {
    std::vector<Token> tokens;  ///< The last token is always Kind::End.
    std::vector<Comment> comments;
};

/// Splits `text`, whose lines must end in '\n' alone, into tokens. The result points into `text`.
Lexed lex(std::string_view text);

}  // namespace murmur::rule
