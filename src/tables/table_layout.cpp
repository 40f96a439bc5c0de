#include "tables/table_layout.h"

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

using Column = TableLayout::Column;
using Columns = TableLayout::Columns;

constexpr std::string_view kOwnHeadings = "step id x y z vx vy vz species rest drawstep";

// These are the headings that other programs use, with the likeliest first. '?' stands for the axis.
constexpr std::string_view kPositions =
    "? ?cor position? ?position pos? ?pos ?coord coord? ?coordinate centroid? ?centroid center? ?center "
    "centre? ?centre location? locationcenter? ?wcentroid ?px ?cm ?mm ?m";
constexpr std::string_view kVelocities = "v? velocity? ?velocity vel? ?vel";
constexpr std::string_view kLongitudes = "longitude lon long lng locationlong";
constexpr std::string_view kLatitudes = "latitude lat locationlat";
constexpr std::string_view kFrames =
    "step frame frames framenumber framenum frameno framenr frameid frameidx frameindex timestep tick ticks";
constexpr std::string_view kTimes =
    "time t timestamp datetime timepoint times timesec timems seconds positiont date";
constexpr std::string_view kIds =
    "trackfixed trackid track individual identity animalid particle id animal agentid who";
/// Pairs of columns with these in their names are points of one thing, and not several animals.
constexpr std::string_view kParts = "nose snout head neck body thorax tail min max start mean centroid";

std::string onAxis(std::string_view pattern, int axis) {
    std::string heading(pattern);
    std::ranges::replace(heading, '?', "xyz"[axis]);
    return heading;
}

Column columnAt(const Columns& columns, std::size_t index) {
    return index < columns.size() ? columns[index] : Column();
}

/// Treats one row as the header, and assigns roles to its columns.
class Header {
public:
    Header(TableLayout layout, const ColumnChoices& choices) : layout_(std::move(layout)), choices_(choices) {
        for (const std::string& name : layout_.header) {
            const std::string& heading = headings_.emplace_back(headingOf(name));
            byHeading_.try_emplace(heading, headings_.size() - 1);
        }
    }

    [[nodiscard]] bool namesPositions() const {
        const auto given = choices_.byRole.find(choices_.has("lon") ? "lon" : "x");
        if (given != choices_.byRole.end())
            return attempt([](const char*) {}, [&] { std::ignore = columnsFor(given->second); });
        return !positionPatterns().empty() || (first(kLongitudes) && first(kLatitudes));
    }

    TableLayout finish() && {
        layout_.isExport = first("step") && first("id") && first("vx") && first("vy");
        layout_.frame = columnsOf("frame", choices_.has("time") ? Column() : first(kFrames));
        layout_.isTime = layout_.frame.empty() || isAmong(headings_[layout_.frame[0]], kTimes);
        if (layout_.frame.empty() && !choices_.has("frame")) findTime();
        layout_.id = columnsOf("id", first(layout_.isExport ? "id" : kIds));
        findAnimals();
        layout_.species = columnOf("species", first("species"));
        layout_.rest = columnOf("rest", first("rest"));
        if (layout_.isExport) layout_.drawStep = first("drawstep step");
        const auto isOwn = [](const std::string& heading) {
            return heading.empty() || isAmong(heading, kOwnHeadings);
        };
        if (choices_.byRole.empty() && (layout_.isExport || std::ranges::all_of(headings_, isOwn)))
            return std::move(layout_);
        layout_.reading = joined(reading_, ",");
        for (std::size_t column = 0; column < headings_.size(); ++column) {
            if (std::ranges::count(used_, column) == 0 && !isOwn(headings_[column]))
                layout_.unused.push_back(column);
        }
        return std::move(layout_);
    }

private:
    [[nodiscard]] Column first(std::string_view names) const {
        for (const std::string_view name : split(names, ' ')) {
            if (const auto found = byHeading_.find(name); found != byHeading_.end()) return found->second;
        }
        return std::nullopt;
    }

    /// Resolves a column's name, several names joined by '+', or a pattern such as "*_x".
    [[nodiscard]] Columns columnsFor(const std::string& text) const {
        Columns columns;
        for (std::size_t column = 0; text.starts_with('*') && column < headings_.size(); ++column) {
            if (headings_[column].ends_with(headingOf(text.substr(1)))) columns.push_back(column);
        }
        if (text.empty() || !columns.empty()) return columns;
        if (std::ranges::count(layout_.header, text) > 0) return {layout_.columnNamed(text)};
        for (const std::string_view name : split(text, '+'))
            columns.push_back(layout_.columnNamed(std::string(trimmed(name))));
        return columns;
    }

    /// Returns the columns that the user chose for a role, or else `defaults`, and marks them as used.
    Columns columnsOf(const std::string& role, const Columns& defaults) {
        const auto given = choices_.byRole.find(role);
        Columns columns = given == choices_.byRole.end() ? defaults : columnsFor(given->second);
        Names names;
        for (const std::size_t column : columns) names.push_back(printable(layout_.header[column]));
        if (names.size() > 3) names = {names[0], "...", names.back()};
        if (!names.empty()) reading_.push_back(role + "=" + joined(names, "+"));
        used_.insert(used_.end(), columns.begin(), columns.end());
        return columns;
    }
    Columns columnsOf(const std::string& role, Column fallback) {
        return columnsOf(role, fallback ? Columns{*fallback} : Columns());
    }
    Column columnOf(const std::string& role, Column fallback) {
        return columnAt(columnsOf(role, fallback), 0);
    }

    void findTime() {
        const Column time = first(kTimes);
        const Column date = first("date");
        layout_.frame =
            time && date && time != date ? columnsOf("time", Columns{*date, *time}) : columnsOf("time", time);
    }

    [[nodiscard]] bool namesPair(std::string_view pattern) const {
        return byHeading_.contains(onAxis(pattern, 0)) && byHeading_.contains(onAxis(pattern, 1));
    }

    /// Returns the first of kPositions that the header has. Failing that, it returns a pattern such as
    /// "fish?" or "?1" for each pair of headings that differ only in an x and a y and are not velocities.
    [[nodiscard]] Names positionPatterns() const {
        for (const std::string_view pattern : split(kPositions, ' ')) {
            // pandas and R call a second x "x.1".
            const bool isRepeated = std::ranges::count(layout_.header, "x.1", lowercase) > 0;
            if (namesPair(pattern) && !isRepeated) return {std::string(pattern)};
        }
        Names patterns;
        for (const std::string& heading : headings_) {
            for (const std::size_t axis : {heading.find_last_not_of("0123456789"), std::size_t{0}}) {
                if (axis >= heading.size() || heading[axis] != 'x') continue;
                const std::string pattern = std::string(heading).replace(axis, 1, "?");
                const bool isVelocity = axis > 0 && heading[axis - 1] == 'v' &&
                                        namesPair(std::string(pattern).erase(axis - 1, 1));
                if (!namesPair(pattern) || isVelocity || isAmong(pattern, kVelocities)) continue;
                patterns.push_back(pattern);
                break;
            }
        }
        // Sort by name, with x2 before x10, so that the order of the columns does not matter.
        std::ranges::sort(patterns, {}, [](const std::string& pattern) {
            return std::tuple(pattern.substr(0, pattern.find_first_of("0123456789")), pattern.size(),
                              pattern);
        });
        return patterns;
    }

    /// Returns each pattern's column, with `word` in place of the axis, or nothing if any is missing.
    [[nodiscard]] Columns columnsOnAxis(const Names& patterns, const std::string& word) const {
        Columns columns;
        for (std::string pattern : patterns) {
            const auto found = byHeading_.find(pattern.replace(pattern.find('?'), 1, word));
            if (found == byHeading_.end()) return {};
            if (std::ranges::count(headings_, pattern) > 1 && !choices_.has(word))
                throw InputError(
                    "two columns are named {}; choose one by its number, as {}, or one for each animal, with "
                    "+ between",
                    pattern, choices_.advice(fmt::format("{}={}", word, found->second + 1)));
            columns.push_back(found->second);
        }
        return columns;
    }

    void requireAnimals(const Names& patterns) const {
        const auto isPart = [](const std::string& pattern) {
            return std::ranges::any_of(split(kParts, ' '), [&](std::string_view part) {
                return pattern.find(part) != std::string::npos;
            });
        };
        const bool areNumbered = hasDigit(patterns.back());
        if (layout_.id.empty() && (areNumbered || !layout_.frame.empty()) &&
            std::ranges::none_of(patterns, isPart))
            return;
        const auto nameOf = [&](int pair, int axis) {
            return printable(layout_.header[byHeading_.at(onAxis(patterns[pair], axis))]);
        };
        throw InputError(
            "a row has {} points, which may be several animals, or the parts of one as in a pose table or a "
            "table of boxes. Choose one with {}, or several with {}",
            patterns.size(), choices_.advice(fmt::format("x={},y={}", nameOf(0, 0), nameOf(0, 1))),
            choices_.advice(
                fmt::format("x={}+{},y={}+{}", nameOf(0, 0), nameOf(1, 0), nameOf(0, 1), nameOf(1, 1))));
    }

    /// Derives patterns from the x and y columns, with which to find z and the velocities.
    [[nodiscard]] Names patternsLike(const Columns& xs, const Columns& ys) const {
        Names patterns;
        for (std::size_t index = 0; index < std::min(xs.size(), ys.size()); ++index) {
            std::string pattern = headings_[xs[index]];
            const std::string& y = headings_[ys[index]];
            const auto axis = std::ranges::mismatch(pattern, y).in1;
            const bool isX = axis != pattern.end() && *axis == 'x';
            if (isX) *axis = '?';
            // With z as y, say, the names no longer tell which axis is which.
            if (isX && onAxis(pattern, 2) == y) return {};
            patterns.push_back(isX && onAxis(pattern, 1) == y ? pattern : "?");
        }
        return patterns;
    }

    void findAnimals() {
        Names patterns = choices_.has("x") || choices_.has("lon") ? Names() : positionPatterns();
        if (patterns.size() > 1) requireAnimals(patterns);
        const bool byDegrees = patterns.empty() && !choices_.has("x");
        const Columns xs =
            byDegrees ? columnsOf("lon", first(kLongitudes)) : columnsOf("x", columnsOnAxis(patterns, "x"));
        const Columns ys = byDegrees
                               ? columnsOf("lat", first(kLatitudes))
                               : columnsOf("y", columnsOnAxis(patterns.empty() ? Names{"?"} : patterns, "y"));
        if (xs.empty() || xs.size() != ys.size())
            throw InputError("{} must give x and y alike: a column each, for each animal", choices_.option);
        layout_.isDegrees = byDegrees || isAmong(headings_[xs[0]], kLongitudes);
        patterns = patternsLike(xs, ys);
        layout_.animals.resize(xs.size());
        const std::array positions = {xs, ys, columnsOf("z", columnsOnAxis(patterns, "z"))};
        for (int axis = 0; axis < (positions[2].empty() ? 2 : 3); ++axis) {
            const std::string role = onAxis("v?", axis);
            Columns velocities = columnsOnAxis(patterns, role);
            if (const Column fallback = first(onAxis(kVelocities, axis));
                fallback && velocities.empty() && patterns.size() == 1)
                velocities = {*fallback};
            velocities = columnsOf(role, velocities);
            for (std::size_t index = 0; index < xs.size(); ++index) {
                layout_.animals[index].position[axis] = columnAt(positions[axis], index);
                layout_.animals[index].velocity[axis] = columnAt(velocities, index);
            }
        }
        const Columns likelihoods =
            columnsOf("likelihood", columnsOnAxis(layout_.isExport ? Names() : patterns, "likelihood"));
        for (std::size_t index = 0; index < xs.size(); ++index)
            layout_.animals[index].likelihood = columnAt(likelihoods, index);
    }

    TableLayout layout_;
    const ColumnChoices& choices_;
    Names headings_;
    std::map<std::string, std::size_t, std::less<>> byHeading_;
    Columns used_;
    Names reading_;
};

}  // namespace

Names memoryColumnNames(std::span<const rule::NamedNumber> memory) {
    Names names;
    for (const rule::NamedNumber& number : memory) {
        std::string name = number.name;
        std::ranges::replace(name, '.', '_');
        if (isAmong(headingOf(name), kOwnHeadings)) name.insert(0, "memory_");
        while (std::ranges::count(names, name) > 0) name.insert(0, "memory_");
        names.push_back(name);
    }
    return names;
}

std::string headingOf(std::string_view name) {
    std::string heading = lowercase(name.substr(0, name.find_first_of("([/")));
    std::erase_if(heading, [](char letter) {
        return std::string_view(" _#.-?:").find(letter) != std::string_view::npos;
    });
    return heading;
}

std::size_t TableLayout::columnNamed(const std::string& name) const {
    auto found =
        std::ranges::find(header, name, [](const std::string& each) { return printable(each, each.size()); });
    if (found == header.end() && !headingOf(name).empty())
        found = std::ranges::find(header, headingOf(name), headingOf);
    if (found != header.end()) return found - header.begin();
    const double number = parseNumber(name).value_or(0);
    if (number >= 1 && number <= static_cast<double>(header.size()))
        return static_cast<std::size_t>(number) - 1;
    throw InputError("there is no column '{}'; did you mean '{}'?", printable(name),
                     printable(nearestWord(name, header)));
}

bool namesPositions(TableLayout layout, const ColumnChoices& choices) {
    return Header(std::move(layout), choices).namesPositions();
}

TableLayout withRoles(TableLayout layout, const ColumnChoices& choices) {
    return Header(std::move(layout), choices).finish();
}

}  // namespace murmur
