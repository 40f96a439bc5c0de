#pragma once

#include <map>
#include <string>

namespace murmur {

/// The columns that the user has assigned to roles, as in "id=tag,frame=date+time,z=".
struct ColumnChoices {
    std::map<std::string, std::string> byRole;
    std::string option;  ///< The flag or key that sets them, for use in messages.

    /// Throws InputError for an unknown role or bad syntax.
    static ColumnChoices parse(std::string_view text, std::string option);
    [[nodiscard]] bool has(const std::string& role) const { return byRole.contains(role); }
    /// Returns what the user should type to add `choices` to those that they have made already.
    [[nodiscard]] std::string advice(std::string_view choices) const;
};

}  // namespace murmur
