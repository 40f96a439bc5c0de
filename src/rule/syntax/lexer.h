#pragma once

#include <deque>
#include <vector>

#include "rule/mistake.h"
#include "rule/scalar.h"

namespace murmur::rule {

struct Token {
    /// An invalid token is a mistake only if it reaches the parser, since #if may leave it out.
    enum class Kind : std::uint8_t { Word, Literal, Symbol, Invalid, End };

    Kind kind = Kind::End;
    std::string_view text;
    TextOffset offset = 0;  ///< A token from a macro's body has the offset and end of the macro's use.
    TextOffset end = 0;
    Scalar type = Scalar::None;  ///< Only a literal has a type and bits.
    std::uint32_t bits = 0;
    const char* complaint = "";  ///< This says what is wrong with an invalid token.
    bool startsLine = false;
    bool isExpanded = false;  ///< It names a macro from inside that macro, so it stays as it is.
};

struct Comment {
    std::string_view words;  ///< This excludes the comment's delimiters.
    TextOffset offset = 0;
};

struct Lexed {
    std::vector<Token> tokens;  ///< The last token is always Kind::End.
    std::vector<Comment> comments;
    std::deque<std::string> pasted;  ///< Holds the text of the tokens that ## has made.
};

/// Splits `text`, whose lines must end in '\n' alone, into tokens. The result points into `text`.
Lexed lex(std::string_view text);

}  // namespace murmur::rule
