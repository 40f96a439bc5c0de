// Trajectories from long and wide tables.
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "io/fix_collector.h"
#include "io/pose_table.h"

namespace murmur {
namespace {

bool isBodyPart(const RowChoice& choice) {
    return headingsOf({choice.column})[0].starts_with("bodypart");
}

/// Lets through the rows that were chosen, and notes what kinds of animal those are.
class RowFilter {
public:
    RowFilter(const TableLayout& layout, const std::vector<RowChoice>& only) : layout_(layout) {
        for (const RowChoice& choice : only) {
            const auto found = std::ranges::find(layout.headings, headingsOf({choice.column})[0]);
            if (found == layout.headings.end()) {
                throw InputError("there is no column '{}'; did you mean '{}'?", printable(choice.column),
                                 printable(nearestWord(choice.column, layout.header)));
            }
            wanted_[found - layout.headings.begin()].push_back(lowercase(choice.value));
        }
        for (const char* heading :
             {"species", "kind", "type", "breed", "trial", "ignore", "bodypart", "keypoint"}) {
            const std::size_t place = std::ranges::find(layout.headings, heading) - layout.headings.begin();
            if (place < layout.headings.size() && !wanted_.contains(place)) kinds_[place];
        }
    }

    bool passes(const CsvRecords& records) {
        for (const auto& [place, values] : wanted_) {
            const std::string field = lowercase(records.field(place));
            const auto isIt = [&](const std::string& value) {
                return value == field || (parseNumber(value) && parseNumber(value) == parseNumber(field));
            };
            if (std::ranges::none_of(values, isIt)) return false;
        }
        for (auto& [place, values] : kinds_) {
            if (values.size() < 2 && std::ranges::count(values, records.field(place)) == 0)
                values.push_back(records.field(place));
        }
        return true;
    }

    void tellOfKinds(const Notify& notify) const {
        for (const auto& [place, values] : kinds_) {
            if (values.size() < 2) continue;
            notify(
                fmt::format("the rows differ in {0}, and all are measured together; choose some as {0}={1}",
                            printable(layout_.header[place]), printable(values[0])));
        }
    }

private:
    const TableLayout& layout_;
    std::map<std::size_t, Names> wanted_;
    std::map<std::size_t, Names> kinds_;
};

/// What all the files have shown so far.
struct Findings {
    FixCollector fixes;
    bool hasHeight = false;
    bool hasHeightColumn = false;
    bool hasVelocities = false;
    bool hasPositions = false;
};

class TrajectoryReader {
public:
    /// With `ownName`, the table is of one animal.
    TrajectoryReader(TableRows& rows, Findings& findings, std::string ownName)
        : rows_(rows), layout_(rows.layout()), findings_(findings), ownName_(std::move(ownName)) {}

    void readRow() {
        rows_.requireFieldsFit();
        if (layout_.animals.size() == 2 && std::ranges::count(layout_.headings, "id") > 0)
            throw tableOfBoxes();
        const CsvRecords& records = rows_.records();
        const bool isNumbered = layout_.frame.has_value();
        const FrameLabel label = isNumbered || !layout_.isWide() ? rows_.frame() : FrameLabel(rowsRead_);
        const std::string text = isNumbered ? records.field(layout_.frame) : fmt::format("{}", rowsRead_);
        rowsRead_ += 1;
        if (!ownName_.empty() && (layout_.isWide() || !isNumbered || label == lastLabel_))
            throw InputError(
                "several files are measured as one group, so each must follow one animal by frame");
        lastLabel_ = label;
        for (std::size_t index = 0; index < layout_.animals.size(); ++index) {
            const std::string name = !ownName_.empty()  ? ownName_
                                     : layout_.isWide() ? std::to_string(index)
                                                        : records.field(layout_.track);
            findings_.fixes.add(label, text, name, fixAt(layout_.animals[index]));
        }
    }

private:
    std::optional<Fix> fixAt(const std::vector<TableLayout::Place>& places) {
        Fix fix{0, {}, {}};
        bool isLost = false;
        for (int axis = 0; axis < layout_.dimensions; ++axis) {
            fix.position[axis] = numberAt(places[axis]);
            fix.velocity[axis] = numberAt(places[layout_.dimensions + axis]);
            isLost = isLost || std::isnan(fix.position[axis]);
        }
        if (isLost) return std::nullopt;
        findings_.hasPositions = true;
        findings_.hasHeightColumn = layout_.dimensions == 3;
        findings_.hasHeight = findings_.hasHeight || fix.position[2] != 0;
        findings_.hasVelocities = findings_.hasVelocities || !std::isnan(fix.velocity[0]);
        return fix;
    }

    double numberAt(TableLayout::Place place) {
        const std::string& field = rows_.records().field(place);
        if (!place || TableRows::isGap(field)) return NAN;
        const std::optional<double> number = rows_.number(field);
        if (number && std::abs(*number) <= kLargestMeasured) return *number;
        throw InputError("{} must be a number up to {}, or a gap such as NaN, not '{}'",
                         printable(layout_.header[*place]), kLargestMeasured, printable(field));
    }

    TableRows& rows_;
    const TableLayout& layout_;
    Findings& findings_;
    std::string ownName_;
    double rowsRead_ = 0;
    FrameLabel lastLabel_;
};

void readTable(const NamedText& file, std::vector<RowChoice> only, bool isOfOneAnimal, Findings& findings,
               const Notify& notify) {
    const auto part = std::ranges::find_if(only, isBodyPart);
    const std::optional<TableStart> pose = at(
        file.name, [&] { return findPoseHeader(file.text, part == only.end() ? "" : part->value, notify); });
    if (pose && part != only.end()) only.erase(part);
    TableRows rows(pose ? *pose : findHeader(file.text, file.name));
    const TableLayout& layout = rows.layout();
    RowFilter filter = at(file.name, [&] { return RowFilter(layout, only); });
    TrajectoryReader reader(rows, findings, isOfOneAnimal ? file.name : "");
    rows.reportingOn(file.name, [&] {
        while (rows.next()) {
            if (filter.passes(rows.records())) reader.readRow();
        }
    });
    filter.tellOfKinds(notify);
    if (const std::string skipped = rows.summariesSkipped(); !skipped.empty()) notify(skipped);
    if (layout.track != layout.id)
        notify(
            fmt::format("animals are told apart by {}", printable(layout.header[layout.track.value_or(0)])));
    if (!layout.track && !layout.isWide() && layout.frame && !isOfOneAnimal && findings.fixes.animals() > 1)
        notify("no column is named id, so animals are told apart by the order of each frame's rows");
}

}  // namespace

Trajectories decodeTrajectoryTables(std::vector<NamedText> files, const std::vector<RowChoice>& only,
                                    const Notify& notify) {
    Findings findings;
    for (NamedText& file : files) {
        readTable(file, only, files.size() > 1, findings,
                  [&](const std::string& remark) { notify(fmt::format("{}: {}", file.name, remark)); });
        file.text = {};
    }
    const std::string& name = files.at(0).name;
    if (!findings.hasPositions)
        throw InputError("{}: no {}row has a whole position", name, only.empty() ? "" : "chosen ");
    if (findings.hasHeightColumn && !findings.hasHeight)
        notify(name + ": every z is 0, so it is measured in 2D");
    Trajectories trajectories = at(name, [&] { return std::move(findings.fixes).finish(notify); });
    trajectories.dimensions = findings.hasHeight ? 3 : 2;
    trajectories.givesVelocities = findings.hasVelocities;
    return trajectories;
}

}  // namespace murmur
