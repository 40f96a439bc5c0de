#include "io/pose_table.h"

#include <map>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr int kMostPoseHeaderRows = 8;

TableLayout poseLayoutOf(const Names& parts, const Names& coordinates, const std::string& part) {
    TableLayout layout{coordinates, headingsOf(coordinates), 2, {}, 0, {}, {}};
    const Names& axes = layout.headings;
    if (std::ranges::count(axes, "z") > 0) layout.dimensions = 3;
    const auto dimensions = static_cast<std::size_t>(layout.dimensions);
    for (std::size_t place = 0; place + dimensions <= std::min(parts.size(), axes.size()); ++place) {
        if (lowercase(parts[place]) != lowercase(part) || axes[place] != "x") continue;
        auto& animal = layout.animals.emplace_back(startColumnNames(layout.dimensions).size());
        for (std::size_t axis = 0; axis < dimensions; ++axis) animal[axis] = place + axis;
    }
    if (!layout.animals.empty()) return layout;
    throw InputError("there is no body part '{}'; did you mean '{}'?", printable(part),
                     printable(nearestWord(part, parts)));
}

}  // namespace

std::optional<TableStart> findPoseHeader(std::string_view text, const std::string& part,
                                         const Notify& notify) {
    for (const char separator : {',', ';', '\t'}) {
        CsvRecords records(text, separator);
        Names parts;
        for (int row = 0; row < kMostPoseHeaderRows && records.next(); ++row) {
            const std::string label = lowercase(records.fields()[0]);
            if (label == "bodyparts") parts = records.fields();
            if (label != "coords" || parts.size() < 2) continue;
            const std::string& chosen = part.empty() ? parts[1] : part;
            const TableLayout layout = poseLayoutOf(parts, records.fields(), chosen);
            notify(
                fmt::format("this is a pose table, so each animal is where its '{}' is, however unlikely{}",
                            printable(chosen), part.empty() ? "; choose another as bodyparts=NAME" : ""));
            return TableStart{records, layout};
        }
    }
    return std::nullopt;
}

}  // namespace murmur
