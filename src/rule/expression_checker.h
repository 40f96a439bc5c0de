#pragma once

#include "rule/scopes.h"

namespace murmur::rule {

/// Type-checks expressions and resolves the names in them.
class ExpressionChecker {
public:
    ExpressionChecker(Types& types, const Scopes& scopes, const std::vector<Function>& functions,
                      const Mistakes& mistakes, Edition edition)
        : types_(types), scopes_(scopes), functions_(functions), mistakes_(mistakes), edition_(edition) {}

    /// A list in braces gets its type only from require().
    void check(Expression& expression);
    /// Converts a checked expression to the `wanted` type, or throws an error that calls it `what`.
    void require(Expression& expression, const Type* wanted, std::string_view what) const;
    /// Checks the sizes in a type's name, and returns that type.
    const Type* typeOf(TypeName& name, const Expression* initial);

    /// These are the changes to a Neighbor's motion that nothing has read since. If a function ends with one,
    /// its author meant to change the other boid.
    std::vector<const Expression*> unreadChanges;

private:
    void checkName(Expression& name) const;
    void checkField(Expression& member);
    void checkSwizzle(Expression& member) const;
    void checkIndex(Expression& index) const;
    void checkLength(Expression& length) const;
    void checkUnary(Expression& unary);
    void checkBinary(Expression& binary) const;
    void checkAssignment(Expression& assignment);
    void checkChoice(Expression& choice) const;
    /// Also converts the operands to the type of the result's components.
    const Type* typeOfArithmetic(std::string_view symbol, Expression& whole) const;
    void requireWritable(const Expression& target);

    void checkCall(Expression& call);
    void checkConstruction(Expression& call, const Type* type) const;
    void checkElements(Expression& call, const Type* type) const;
    bool matchFunction(Expression& call, bool mayConvert);
    bool matchBuiltin(Expression& call, const Builtin& builtin, bool mayConvert);
    const Type* typeForLetter(char letter, const Expression& call, const Type* generic) const;
    [[noreturn]] void refuseCall(const Expression& call) const;

    /// Converts the components of a whole number or vector to `base`, if GLSL would, or else does nothing.
    void convert(Expression& expression, Scalar base) const;
    void convertToMatch(Expression& a, Expression& b) const;

    Types& types_;
    const Scopes& scopes_;
    const std::vector<Function>& functions_;
    const Mistakes& mistakes_;
    Edition edition_;
};

/// Returns the error for a change to a field of a Neighbor.
Mistake changeOfNeighbor(const Expression& member);

}  // namespace murmur::rule
