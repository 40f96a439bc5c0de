#pragma once

// The compiler of users' rules, whose language is in docs/rules.md.
//
//   text -> lexer -> parser -> checker -> lowering -> scheduler -> Listing -> glsl_printer, for the GPU
//                                         (a Graph)                       \-> dialect/rule_interpreter.inl

#include <optional>
#include <string>
#include <variant>

#include "rule/listing.h"

namespace murmur::rule {

constexpr std::size_t kLongestText = 256 << 10;
constexpr std::size_t kMostUniforms = 64;
constexpr std::size_t kMostSums = 16;
constexpr std::size_t kMostMemory = 4;
/// Among the results of respond and start. Those before are the velocity.
constexpr std::uint32_t kFirstMemoryResult = 3;

struct Uniform {
    std::string name;
    std::variant<double, std::int64_t, bool> initial;
    double low = 0;  ///< Of its slider.
    double high = 1;
    std::string help;
};

/// One number of a struct, such as "heading.x".
struct NamedNumber {
    std::string name;
    Scalar type = Scalar::Real;
    double largest = 3.4028235e38;  ///< The limit on the size of a float that a user puts there.

    bool operator==(const NamedNumber& other) const { return name == other.name && type == other.type; }
};

/// A rule, for a world of one number of dimensions.
struct Program {
    std::vector<Uniform> uniforms;
    std::vector<NamedNumber> sums;
    std::vector<NamedNumber> memory;
    Listing reach;
    Listing gather;
    Listing respond;
    std::optional<Listing> start;
    std::optional<Listing> color;

    /// As printGlsl() gives them.
    std::string stepGlsl;
    std::string colorGlsl;
    bool readsFood = false;
    bool readsSlope = false;

    /// Enough for any one of its functions.
    [[nodiscard]] std::uint32_t registers() const;
};

class Rule {
public:
    /// `bytes` are a file's, and errors call it `file`. Throws InputError unless it compiles in 2D or 3D.
    Rule(std::string bytes, std::string_view file);

    /// In UTF-8, with plain line ends.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// 2, unless its vectors of the world are vec3.
    [[nodiscard]] int naturalDimensions() const { return find(2) != nullptr ? 2 : 3; }
    /// Null if it does not compile for such a world.
    [[nodiscard]] const Program* find(int dimensions) const;
    /// Throws InputError, with the place that does not suit, if it does not.
    void require(int dimensions) const;

private:
    std::string text_;
    std::array<std::optional<Program>, 2> programs_;
    std::string misfit_;
};

}  // namespace murmur::rule
