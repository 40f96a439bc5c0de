#pragma once

#include <map>
#include <string>

namespace murmur {

/// The columns that a user has named, as in "id=tag,frame=date+time,z=".
struct ColumnChoices {
    std::map<std::string, std::string> byRole;
    std::string option;  ///< How the user gives them, for messages.

    /// Throws InputError.
    static ColumnChoices parse(std::string_view text, std::string option);
    /// What to type for these choices, with those that the user has made already.
    [[nodiscard]] std::string advice(std::string_view choices) const;
};

}  // namespace murmur
