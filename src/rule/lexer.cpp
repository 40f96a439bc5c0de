#include "rule/lexer.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "base/text.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kLongestWord = 100;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

/// Longer symbols come first, so that the first match is the longest.
constexpr auto kSymbols = std::to_array<std::string_view>(
    {"++", "--", "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=", "&&", "||", "^^", "+", "-", "*",
     "/",  "%",  "=",  "<",  ">",  "!",  "?",  ":",  ";",  ",",  ".",  "(",  ")",  "{",  "}", "[", "]"});

struct Unsupported {
    std::string_view start;
    const char* advice;
};

constexpr auto kUnsupported = std::to_array<Unsupported>({
    {"#version", "a rule needs no #version; delete this line"},
    {"#define", "a rule has no #define; write a constant, as in: const float PI = 3.14159;"},
    {"#include", "a rule is one file, and has no #include; paste the text in"},
    {"#", "a rule has no lines that start with #; use const and if, and start a comment with //"},
    {"<<", "a rule cannot shift bits; multiply by 2 instead"},
    {">>", "a rule cannot shift bits; divide by 2 instead"},
    {"**", "there is no **; write pow(x, y) for a power"},
    {"^", "a rule has no operators on bits; write pow(x, y) for a power"},
    {"&", "a rule has no operators on bits; write && for 'and', or x % 2 for the last bit"},
    {"|", "a rule has no operators on bits; write || for 'or'"},
    {"~", "a rule has no operators on bits; write ! for 'not'"},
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
            lexed_.tokens.push_back(next());
            at_ = lexed_.tokens.back().end();
        }
        lexed_.tokens.push_back(
            {Token::Kind::End, "", lexed_.tokens.empty() ? 0 : lexed_.tokens.back().end()});
        return std::move(lexed_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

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
            } else if (std::string_view(" \t\n\f\v").find(text_[at_]) != std::string_view::npos) {
                ++at_;
            } else {
                return;
            }
        }
    }

    void takeComment(std::size_t end, std::size_t closing) {
        const std::string_view words = rest().substr(2, end - 2);
        if (!isUtf8(words, words.size()))
            throw Mistake(at_, "this comment is not in UTF-8; save the file as UTF-8");
        lexed_.comments.push_back({trimmed(words), at_});
        at_ += end + closing;
    }

    Token next() {
        const std::string_view text = rest();
        if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) return number();
        if (isOfWord(text[0])) return word();
        const auto symbol =
            std::ranges::find_if(kSymbols, [&](std::string_view known) { return text.starts_with(known); });
        const std::size_t length = symbol == kSymbols.end() ? 0 : symbol->size();
        for (const Unsupported& unsupported : kUnsupported) {
            if (unsupported.start.size() > length && text.starts_with(unsupported.start))
                throw Mistake(at_, "{}", unsupported.advice);
        }
        if (length > 0) return {Token::Kind::Symbol, text.substr(0, length), at_};
        throw Mistake(at_,
                      "this character can stand only in a comment; names are made of a to z, digits and _");
    }

    Token word() {
        const std::string_view text =
            rest().substr(0, std::ranges::find_if_not(rest(), isOfWord) - rest().begin());
        if (text.size() > kLongestWord) throw Mistake(at_, "a name has at most {} letters", kLongestWord);
        if (text == "true" || text == "false")
            return {Token::Kind::Literal, text, at_, Scalar::Mask, text == "true" ? 1U : 0U};
        return {Token::Kind::Word, text, at_};
    }

    Token number() {
        const std::string_view all = rest();
        const bool isHex = all.starts_with("0x") || all.starts_with("0X");
        std::size_t length = 1;
        for (; length < all.size(); ++length) {
            const bool followsE = !isHex && (all[length - 1] == 'e' || all[length - 1] == 'E');
            const bool isSign = followsE && (all[length] == '+' || all[length] == '-');
            if (!isOfWord(all[length]) && all[length] != '.' && !isSign) break;
        }
        const std::string_view text = all.substr(0, length);
        if (text.ends_with('u') || text.ends_with('U'))
            throw Mistake(at_, "a rule has no unsigned numbers; leave out the u");
        if (isHex) return {Token::Kind::Literal, text, at_, Scalar::Int, wholeBits(text.substr(2), 16)};
        if (std::ranges::all_of(text, isDigit))
            return {Token::Kind::Literal, text, at_, Scalar::Int, wholeBits(text, text[0] == '0' ? 8 : 10)};
        return {Token::Kind::Literal, text, at_, Scalar::Real, realBits(text)};
    }

    [[nodiscard]] std::uint32_t wholeBits(std::string_view digits, int base) const {
        constexpr std::uint32_t kLargest = std::numeric_limits<std::int32_t>::max();
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
        if (error == std::errc::result_out_of_range || value > kLargest + 1)
            throw Mistake(at_, "an int is at most {}; add .0 to make this a float", kLargest);
        if (error != std::errc() || end != digits.data() + digits.size())
            throw Mistake(at_, "this is not a number{}",
                          base == 8 ? "; leave out the 0 that it starts with" : "");
        return std::min(value, kLargest);
    }

    [[nodiscard]] std::uint32_t realBits(std::string_view text) const {
        const bool hasSuffix = text.ends_with('f') || text.ends_with('F');
        const std::optional<double> value = parseNumber(text.substr(0, text.size() - (hasSuffix ? 1 : 0)));
        if (!value) {
            throw Mistake(at_, "'{}' is not a number that a float can hold; write one such as 2.0 or 1e-3",
                          printable(text));
        }
        const auto single = static_cast<float>(std::min<double>(*value, std::numeric_limits<float>::max()));
        return compute(Op::Keep, {std::bit_cast<std::uint32_t>(single)});
    }

    std::string_view text_;
    TextOffset at_ = 0;
    Lexed lexed_;
};

}  // namespace

Lexed lex(std::string_view text) {
    return Lexer(text).run();
}

}  // namespace murmur::rule
