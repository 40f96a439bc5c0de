#pragma once

// This is a rule's syntax tree. The parser builds it, and the checker fills in types and resolves names.

#include <functional>
#include <optional>

#include "rule/syntax/lexer.h"

namespace murmur::rule {

struct Type;
struct Builtin;

struct Expression {
    enum class Kind {
        Literal,
        Name,
        Member,  ///< A field or a swizzle of parts[0].
        Length,  ///< parts[0].length()
        Index,
        Call,
        List,     ///< An initializer in braces.
        Unsized,  ///< The size of an array that its initializer gives.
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
    std::vector<Expression> sizes;  ///< Those of an array that a Call constructs, outermost first.
    int height = 1;

    const Type* type = nullptr;
    bool isGlobal = false;
    /// This is a variable's first cell, a field's first scalar in its struct, or a function's index.
    std::size_t target = 0;
    std::vector<std::size_t> swizzle;
    const Builtin* builtin = nullptr;

    /// Returns the offset at which the expression's text starts.
    [[nodiscard]] TextOffset start() const {
        return parts.empty() ? token.offset : std::min(token.offset, parts.front().start());
    }
};

/// Gives the value of a name, if it is a known whole number.
using WholeNames = std::function<std::optional<std::int64_t>(std::string_view)>;

/// Evaluates an array's size or the condition of an #if, which are needed before anything has a type.
/// Returns nothing unless the expression is made of whole numbers.
std::optional<std::int64_t> wholeValueOf(const Expression& expression, const WholeNames& names);

struct TypeName {
    Token name;
    std::vector<Expression> sizes{};  ///< Those of an array, outermost first.
};

enum class Passing { In, Out, InOut };
enum class Storage { Plain, Constant, Uniform };

struct Variable {
    TypeName typeName;
    Token name;  ///< The text is empty for an unnamed parameter.
    Storage storage = Storage::Plain;
    Passing passing = Passing::In;
    std::optional<Expression> initial;
    TextOffset end = 0;

    const Type* type = nullptr;
    std::size_t cell = 0;  ///< This is its first storage cell (one per scalar) in the locals or globals.
};

struct Statement {
    /// A Broken statement stands for one that the parser could not read.
    enum class Kind { Block, Declare, Evaluate, If, Loop, Switch, Case, Return, Break, Continue, Broken };

    Kind kind = Kind::Block;
    TextOffset offset = 0;
    /// Holds the statements of a block or a switch, the branches of an if, or the initializer, body and
    /// increment of a loop.
    std::vector<Statement> body;
    /// This is a condition, a selector, a label or a result. `default:` and `for (;;)` have none.
    std::optional<Expression> value;
    std::vector<Variable> variables;
    bool runsOnceAnyway = false;  ///< It is a do loop.
};

struct Function {
    TypeName resultName;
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
    std::vector<Variable> globals;
    std::vector<Function> functions;
    TextOffset end = 0;
};

}  // namespace murmur::rule
