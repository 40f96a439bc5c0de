#pragma once

#include "rule/syntax/syntax.h"

namespace murmur::rule {

/// Reads tokens and expressions. The parser of statements builds on it, and #if uses it alone.
class ExpressionParser {
public:
    /// The last token must be Kind::End.
    explicit ExpressionParser(const std::vector<Token>& tokens) : tokens_(tokens) {}

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    [[noreturn]] void refuse(std::string_view wanted) const;
    Expression readExpression();

protected:
    static bool isKeyword(const Token& token);
    /// Returns whether it names a type that no rule can take for a name of its own.
    static bool isBasicType(const Token& token);

    [[nodiscard]] DepthGuard descend();
    const Token& take();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void refuseForeignKeyword(std::string_view keywords) const;
    /// Returns how far ahead the first token is that follows any brackets from `ahead` on.
    [[nodiscard]] std::size_t pastBrackets(std::size_t ahead) const;

    Expression readAssignment();
    Expression readInitializer();
    /// Reads the brackets of an array's type, if there are any.
    std::vector<Expression> readSizes();

    const std::vector<Token>& tokens_;
    std::size_t next_ = 0;

private:
    Expression readBinary(int minPrecedence);
    Expression readUnary();
    Expression readPostfix();
    Expression readPrimary();

    int depth_ = 0;
};

}  // namespace murmur::rule
