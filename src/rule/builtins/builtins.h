#pragma once

#include <set>
#include <span>
#include <variant>

#include "rule/builtins/term.h"
#include "rule/types.h"

namespace murmur::rule {

/// Numbers the random draws of one entry point.
struct Draws {
    std::uint32_t next = 0;    ///< Each call of random() takes one more.
    bool areForPairs = false;  ///< They then differ for each neighbour.
    std::set<std::uint32_t> named{};
    std::vector<Mistake> notices{};
};

/// Records one call by which respond acts on the cells or on the flock.
struct Act {
    enum class Kind { Deposit, Take, Eat, Die, Hatch };

    Kind kind;
    Node condition;  ///< The call is made if this holds.
    /// These are a cell's index and the amounts, a prey's index, or the child.
    Numbers arguments;
    TextOffset offset;
};

/// Tells the built-ins about the entry point that they are called in, and collects its acts.
struct Setting {
    int dimensions = 2;
    std::size_t cellFields = 0;
    bool mayAct = false;
    bool mayReadCells = true;
    /// A function of one cell has these: the position of its middle, and its place along each axis.
    Numbers cellMiddle{};
    Numbers cellPlace{};
    std::vector<Act> acts{};
};

/// Holds one call's arguments. A built-in assigns to those that it changes.
struct Invocation {
    Graph& graph;
    std::vector<Terms> arguments;
    const Type* firstType;
    Draws& draws;
    Setting& setting;
    Node condition;  ///< For an act, this says whether the call is made.

    Terms& operator[](std::size_t index) { return arguments[index]; }
};

/// Describes a built-in function of the rule language.
struct Builtin {
    /// This works on one component of each argument. A scalar argument is repeated to match the vectors.
    using OfComponents = Term (*)(Terms&);
    using OfWholes = Terms (*)(Invocation&);

    std::string_view name;
    /// The signature has a letter for the result, and then one for each parameter. & comes before one that
    /// the function changes.
    ///   g        a scalar or a vector, the same throughout      s      that type, or its scalar
    ///   f i u b  a float, an int, a uint, a bool                 2 3 4  a vec2, a vec3, a vec4
    ///   F I U B  those, with as many components as g            w      the world's vector
    ///   m        any matrix, the same throughout                q      a square one
    ///   t        its transpose                                  h o    another vector, and the outer product
    ///   n        a number that is known at compile time         N v    a Neighbor, and void
    ///   S C P    a Boid, a Cell, and a sampler2D
    std::string_view signature;
    std::string_view bases;    ///< The components of g may be of these types, which are tried in order.
    std::string_view example;  ///< An error shows this after the name.
    std::variant<OfComponents, OfWholes> function;
    bool isAct = false;

    [[nodiscard]] bool needsCells() const { return signature.find('C') != std::string_view::npos; }
    [[nodiscard]] bool changes(std::size_t parameter) const;
    Terms lower(Invocation& call) const;
};

/// Returns all built-in functions. An overloaded name has several entries.
std::span<const Builtin> builtins();

/// Each of these parts of builtins() has a source file of its own.
std::vector<Builtin> numberBuiltins();
std::vector<Builtin> vectorBuiltins();
std::vector<Builtin> bitBuiltins();
std::vector<Builtin> worldBuiltins();

/// Fills in the cell's middle and place, for a function of one cell, and returns that cell's fields.
Numbers enterCell(Graph& graph, Setting& setting);

/// Returns what the winner of a cell gets of one field. Nothing is taken from less than nothing.
Term amountTaken(const Term& cell, std::size_t field, const Term& wanted);

Term roundedToEven(const Term& x);
Term dot(const Terms& a, const Terms& b);
/// Returns `vector`, shortened to `maximum` if it is longer.
Terms limited(const Terms& vector, const Term& maximum);
/// Multiplies two matrices, which are stored by columns. `inner` is the number of columns of the first.
Terms matrixProduct(const Terms& a, const Terms& b, std::size_t inner);

}  // namespace murmur::rule
