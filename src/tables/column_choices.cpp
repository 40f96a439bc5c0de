#include "tables/table_layout.h"

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr std::string_view kRoles = "frame time id x y z vx vy vz lon lat species rest likelihood";

}  // namespace

ColumnChoices ColumnChoices::parse(std::string_view text, std::string option) {
    ColumnChoices choices{{}, std::move(option)};
    if (trimmed(text).empty()) return choices;
    std::string* last = nullptr;
    for (const std::string_view part : split(text, ',')) {
        const std::size_t equals = part.find('=');
        const std::string role = lowercase(trimmed(part.substr(0, equals)));
        if (equals == std::string_view::npos && last != nullptr) {
            last->append(",").append(part);
        } else if (equals != std::string_view::npos && isAmong(role, kRoles)) {
            last = &(choices.byRole[role] = trimmed(part.substr(equals + 1)));
        } else {
            throw InputError("{} takes ROLE=COLUMN, not '{}'; the roles are: {}", choices.option,
                             printable(part), kRoles);
        }
    }
    return choices;
}

std::string ColumnChoices::advice(std::string_view choices) const {
    std::string all(choices);
    for (const auto& [role, column] : byRole) {
        if (("," + all).find(fmt::format(",{}=", role)) == std::string::npos)
            all += fmt::format(",{}={}", role, column);
    }
    return fmt::format("{}{} \"{}\"", option, option.starts_with('-') ? "" : " =", all);
}

}  // namespace murmur
