#pragma once

#include "rule/scopes.h"

namespace murmur::rule {

/// Type-checks expressions and resolves the names in them.
class ExpressionChecker {
public:
    ExpressionChecker(const Types& types, const Scopes& scopes, const std::vector<Function>& functions)
        : types_(types), scopes_(scopes), functions_(functions) {}

    void check(Expression& expression);
    /// Converts a checked expression to the `wanted` type, or throws an error that calls it `what`.
    void require(Expression& expression, const Type* wanted, std::string_view what) const;

private:
    void checkName(Expression& name) const;
    void checkField(Expression& member) const;
    void checkSwizzle(Expression& member) const;
    void checkIndex(Expression& index) const;
    void checkUnary(Expression& unary) const;
    void checkBinary(Expression& binary) const;
    void checkAssignment(Expression& assignment) const;
    void checkChoice(Expression& choice) const;
    const Type* typeOfArithmetic(std::string_view symbol, Expression& whole) const;
    void requireWritable(const Expression& target) const;

    void checkCall(Expression& call) const;
    void checkConstruction(Expression& call, const Type* type) const;
    bool matchFunction(Expression& call) const;
    bool matchBuiltin(Expression& call, const Builtin& builtin) const;
    [[noreturn]] void refuseCall(const Expression& call) const;

    /// Converts an int to a float, and leaves any other type as it is.
    void widen(Expression& expression) const;
    void widenToMatch(Expression& a, Expression& b) const;

    const Types& types_;
    const Scopes& scopes_;
    const std::vector<Function>& functions_;
};

}  // namespace murmur::rule
