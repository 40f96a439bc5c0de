#pragma once

// This is the compiler for users' rules, whose language is described in docs/rules.md.
//
//   text -> lexer -> parser -> checker -> lowering -> scheduler -> Listing -> glsl_printer, for the GPU
//                                         (a Graph)                       \-> dialect/rule_interpreter.inl

#include <optional>
#include <string>
#include <variant>

#include "rule/listing.h"

namespace murmur::rule {

constexpr std::size_t kLongestText = 256 << 10;
constexpr std::size_t kMaxUniforms = 64;
constexpr std::size_t kMaxSums = 16;
constexpr std::size_t kMaxMemory = 4;
/// In the results of respond and start, memory begins at this index. The velocity comes before it.
constexpr std::uint32_t kFirstMemoryResult = 3;

struct Uniform {
    std::string name;
    std::variant<double, std::int64_t, bool> initial;
    double low = 0;  ///< `low` and `high` are the ends of its slider.
    double high = 1;
    std::string help;
};

/// Describes one scalar of a struct, such as "heading.x".
struct NamedNumber {
    std::string name;
    Scalar type = Scalar::Real;
    double largest = 3.4028235e38;  ///< This is the maximum magnitude of a float that a user stores there.

    bool operator==(const NamedNumber& other) const { return name == other.name && type == other.type; }
};

/// Holds a rule compiled for either a 2D or a 3D world.
struct Program {
    std::vector<Uniform> uniforms;
    std::vector<NamedNumber> sums;
    std::vector<NamedNumber> memory;
    Listing reach;
    Listing gather;
    Listing respond;
    std::optional<Listing> start;
    std::optional<Listing> color;

    /// These hold the output of printGlsl().
    std::string stepGlsl;
    std::string colorGlsl;
    bool readsFood = false;
    bool readsSlope = false;

    /// Returns the number of interpreter registers that is enough for any one of its functions.
    [[nodiscard]] std::uint32_t registers() const;
};

class Rule {
public:
    /// Compiles a file's `bytes`. Throws InputError, naming `file`, unless they compile in 2D or in 3D.
    Rule(std::string bytes, std::string_view file);

    /// Returns the source in UTF-8, with '\n' line ends.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Returns 2, unless the rule compiles only in 3D.
    [[nodiscard]] int naturalDimensions() const { return find(2) != nullptr ? 2 : 3; }
    /// Returns the program for that many dimensions, or null if the rule does not compile for them.
    [[nodiscard]] const Program* find(int dimensions) const;
    /// Throws InputError, with the compile error, unless the rule compiles for that many dimensions.
    void require(int dimensions) const;

private:
    std::string text_;
    std::array<std::optional<Program>, 2> programs_;
    std::string compileError_;
};

}  // namespace murmur::rule
