#include "rule/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kLongestWord = 100;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

/// Longer symbols come first, so that the first match is the longest.
constexpr auto kSymbols = std::to_array<std::string_view>(
    {"<<=", ">>=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "==", "!=", "<=", ">=",
     "&&",  "||",  "^^", "<<", ">>", "##", "+",  "-",  "*",  "/",  "%",  "=",  "<",  ">",  "!",  "?",
     ":",   ";",   ",",  ".",  "(",  ")",  "{",  "}",  "[",  "]",  "&",  "|",  "^",  "~",  "#"});

struct Unsupported {
    std::string_view start;
    const char* advice;
};

constexpr auto kUnsupported = std::to_array<Unsupported>({
    {"**", "there is no **; write pow(x, y) for a power"},
    {"\"", "a rule has no text, only numbers; a species is its number, from 0"},
    {"'", "a rule has no text, only numbers; a species is its number, from 0"},
    {"\xE2\x88\x92", "this is a typographer's minus; type - instead"},
    {"\xE2\x80\x93", "this is a dash; type - instead"},
    {"\xC3\x97", "type * to multiply"},
});

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isOfWord(char letter) {
    return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Lexed run() {
        for (skipSpace(); at_ < text_.size(); skipSpace()) {
            at_ = lexed_.tokens.emplace_back(next()).end;
            startsLine_ = false;
        }
        at_ = lexed_.tokens.empty() ? 0 : lexed_.tokens.back().end;
        startsLine_ = true;
        lexed_.tokens.push_back(token(Token::Kind::End, 0));
        return std::move(lexed_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

    [[nodiscard]] Token token(Token::Kind kind, std::size_t length) const {
        Token made{kind, text_.substr(at_, length), at_, at_ + static_cast<TextOffset>(length)};
        made.startsLine = startsLine_;
        return made;
    }

    [[nodiscard]] Token literal(std::size_t length, Scalar type, std::uint32_t bits) const {
        Token made = token(Token::Kind::Literal, length);
        made.type = type;
        made.bits = bits;
        return made;
    }

    [[nodiscard]] Token invalid(std::size_t length, const char* complaint) const {
        Token made = token(Token::Kind::Invalid, length);
        made.complaint = complaint;
        return made;
    }

    void skipSpace() {
        while (at_ < text_.size()) {
            if (rest().starts_with("//")) {
                takeComment(std::min(rest().find('\n'), rest().size()), 0);
            } else if (rest().starts_with("/*")) {
                const std::size_t end = rest().find("*/", 2);
                if (end == std::string_view::npos)
                    throw Mistake(at_, "this comment never ends; close it with */");
                takeComment(end, 2);
            } else if (rest().starts_with(kNoBreakSpace)) {
                at_ += kNoBreakSpace.size();
            } else if (const std::size_t gap = lengthOfContinuation(); gap > 0) {
                at_ += gap;
            } else if (std::string_view(" \t\n\f\v").find(text_[at_]) != std::string_view::npos) {
                startsLine_ = startsLine_ || text_[at_] == '\n';
                ++at_;
            } else {
                return;
            }
        }
    }

    /// A backslash joins its line to the next. Editors often leave spaces after it.
    [[nodiscard]] std::size_t lengthOfContinuation() const {
        if (text_[at_] != '\\') return 0;
        const std::size_t end = rest().find_first_not_of(" \t", 1);
        return end != std::string_view::npos && rest()[end] == '\n' ? end + 1 : 0;
    }

    void takeComment(std::size_t end, std::size_t closing) {
        const std::string_view words = rest().substr(2, end - 2);
        if (!isUtf8(words, words.size()))
            throw Mistake(at_, "this comment is not in UTF-8; save the file as UTF-8");
        lexed_.comments.push_back({trimmed(words), at_});
        at_ += end + closing;
    }

    [[nodiscard]] Token next() const {
        const std::string_view text = rest();
        if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) return number();
        if (isOfWord(text[0])) return word();
        for (const Unsupported& unsupported : kUnsupported) {
            if (text.starts_with(unsupported.start))
                return invalid(unsupported.start.size(), unsupported.advice);
        }
        for (const std::string_view symbol : kSymbols) {
            if (text.starts_with(symbol)) return token(Token::Kind::Symbol, symbol.size());
        }
        return invalid(1,
                       "this character can stand only in a comment; names are made of a to z, digits and _");
    }

    [[nodiscard]] Token word() const {
        const std::size_t length = std::ranges::find_if_not(rest(), isOfWord) - rest().begin();
        const std::string_view text = rest().substr(0, length);
        if (length > kLongestWord) return invalid(length, "a name has at most 100 letters");
        if (text == "true" || text == "false") return literal(length, Scalar::Mask, text == "true" ? 1 : 0);
        return token(Token::Kind::Word, length);
    }

    [[nodiscard]] Token number() const {
        const std::string_view all = rest();
        const bool isHex = all.starts_with("0x") || all.starts_with("0X");
        std::size_t length = 1;
        for (; length < all.size(); ++length) {
            const bool followsE = !isHex && (all[length - 1] == 'e' || all[length - 1] == 'E');
            const bool isSign = followsE && (all[length] == '+' || all[length] == '-');
            if (!isOfWord(all[length]) && all[length] != '.' && !isSign) break;
        }
        const std::string_view text = all.substr(0, length);
        const bool isUnsigned = text.ends_with('u') || text.ends_with('U');
        const std::string_view digits = text.substr(0, length - (isUnsigned ? 1 : 0));
        const Scalar type = isUnsigned ? Scalar::Word : Scalar::Int;
        if (isHex) return whole(length, type, digits.substr(2), 16);
        if (std::ranges::all_of(digits, isDigit)) return whole(length, type, digits, text[0] == '0' ? 8 : 10);
        const bool hasSuffix = text.ends_with('f') || text.ends_with('F');
        if (const std::optional<double> value = parseNumber(text.substr(0, length - (hasSuffix ? 1 : 0))))
            return literal(length, Scalar::Real, realBitsOf(*value));
        return invalid(length, "this is not a number that a float can hold; write one such as 2.0 or 1e-3");
    }

    [[nodiscard]] Token whole(std::size_t length, Scalar type, std::string_view digits, int base) const {
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
        if (error == std::errc::result_out_of_range)
            return invalid(length, "this does not fit in 32 bits; add .0 to make it a float");
        if (error == std::errc() && end == digits.data() + digits.size()) return literal(length, type, value);
        return invalid(length, base == 8 ? "this is not a number; leave out the 0 that it starts with"
                                         : "this is not a number");
    }

    std::string_view text_;
    TextOffset at_ = 0;
    bool startsLine_ = true;
    Lexed lexed_;
};

}  // namespace

Lexed lex(std::string_view text) {
    return Lexer(text).run();
}

}  // namespace murmur::rule
