#pragma once

// This is a rule's syntax tree. The parser builds it, and the checker fills in types and resolves names.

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
        // The checker turns a Call into one of these, unless it calls a function that the rule defines.
        Construct,
        CallBuiltin,
    };

    Kind kind = Kind::Literal;
    Token token;  ///< The literal, name or operator.
    std::vector<Expression> parts;
    int height = 1;

    const Type* type = nullptr;
    bool isGlobal = false;
    std::size_t target = 0;          ///< This is a variable's first cell, or a function's index.
    std::vector<std::size_t> picks;  ///< A Member selects these scalars from its operand.
    const Builtin* builtin = nullptr;

    /// Returns the offset at which the expression's text starts.
    [[nodiscard]] TextOffset start() const {
        return parts.empty() ? token.offset : std::min(token.offset, parts.front().start());
    }
};

enum class Passing { In, Out, InOut };

struct Variable {
    Token typeName;
    Token name;  ///< The text is empty for an unnamed parameter.
    bool isConstant = false;
    Passing passing = Passing::In;
    std::optional<Expression> initial;

    const Type* type = nullptr;
    std::size_t cell = 0;  ///< This is its first storage cell (one per scalar) in the locals or globals.
};

struct Statement {
    enum class Kind { Block, Declare, Evaluate, If, For, Return, Break, Continue };

    Kind kind = Kind::Block;
    TextOffset offset = 0;
    /// Holds a block's statements, the branches of an if, or the initializer, body and increment of a for.
    std::vector<Statement> body;
    std::optional<Expression> value;  ///< For an if or a for, this is the condition.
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
    TextOffset end = 0;
};

}  // namespace murmur::rule
