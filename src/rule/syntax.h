#pragma once

// A rule as a tree. The parser builds it, and the checker fills in types and what each name means.

#include <optional>

#include "rule/lexer.h"

namespace murmur::rule {

struct Type;
struct Builtin;

struct Expression {
    enum class Kind {
        Literal,
        Name,
        Member,  ///< A field or a swizzle of parts[0].
        Index,
        Call,
        Unary,
        Binary,
        Choice,
        Assign,     ///< "=", or an operator and "=".
        Increment,  ///< "++" or "--", before its operand.
        IncrementAfter,
        Sequence,
        // The checker makes a Call one of these, unless it calls the rule's own function.
        Construct,
        CallBuiltin,
    };

    Kind kind = Kind::Literal;
    Token token;  ///< The literal, name or operator.
    std::vector<Expression> parts;
    int height = 1;

    const Type* type = nullptr;
    bool isGlobal = false;
    std::size_t target = 0;          ///< A variable's first cell, or a function's place in the list.
    std::vector<std::size_t> picks;  ///< The numbers that a Member takes from its whole.
    const Builtin* builtin = nullptr;

    /// Where its text starts.
    [[nodiscard]] Offset start() const {
        return parts.empty() ? token.offset : std::min(token.offset, parts.front().start());
    }
};

enum class Passing { In, Out, InOut };

struct Variable {
    Token typeName;
    Token name;  ///< Empty for a parameter without one.
    bool isConstant = false;
    Passing passing = Passing::In;
    std::optional<Expression> initial;

    const Type* type = nullptr;
    std::size_t cell = 0;  ///< The first of its numbers, among its function's or the globals'.
};

struct Statement {
    enum class Kind { Block, Declare, Evaluate, If, For, Return, Break, Continue };

    Kind kind = Kind::Block;
    Offset offset = 0;
    /// A block's statements; the branches of an if; or the start, body and step of a for.
    std::vector<Statement> body;
    std::optional<Expression> value;  ///< Or the condition.
    std::vector<Variable> variables;
};

struct Function {
    Token resultName;
    Token name;
    std::vector<Variable> parameters;
    Statement body;

    const Type* result = nullptr;
    std::size_t cells = 0;
    std::vector<const Expression*> calls;
};

struct StructDefinition {
    Token name;
    std::vector<Variable> fields;
};

struct Syntax {
    std::vector<StructDefinition> structs;
    std::vector<Variable> globals;  ///< Each is a constant or a uniform.
    std::vector<Function> functions;
    Offset end = 0;
};

}  // namespace murmur::rule
