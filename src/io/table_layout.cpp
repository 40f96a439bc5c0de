#include "io/table_layout.h"

#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

using Place = TableLayout::Place;
using Words = std::initializer_list<std::string_view>;

constexpr std::size_t kMostTitleRows = 1000;

// What other programs call these, as headings, with the likeliest first. '?' stands for the axis.
constexpr std::array kPositions = {
    "?",       "?cor",        "position?",       "?position",  "pos?",    "?pos",    "?coord",
    "coord?",  "?coordinate", "centroid?",       "?centroid",  "center?", "?center", "centre?",
    "?centre", "location?",   "locationcenter?", "?wcentroid", "?px",     "?cm",     "?mm",
    "?m"};
constexpr std::array kVelocities = {"v?", "velocity?", "?velocity", "vel?", "?vel"};
constexpr std::array kFrames = {"step",    "frame",   "frames",   "framenumber", "framenum",  "frameno",
                                "framenr", "frameid", "frameidx", "frameindex",  "timestep",  "tick",
                                "ticks",   "time",    "t",        "timestamp",   "datetime",  "timepoint",
                                "times",   "timesec", "timems",   "seconds",     "positiont", "coords"};
constexpr std::array kIds = {"id",     "trackid",  "track",   "individual", "identity",
                             "animal", "animalid", "agentid", "particle",   "who"};

constexpr std::array kTracks = {"trackfixed", "trackid",  "track",   "individual",
                                "identity",   "animalid", "particle"};

std::string onAxis(std::string pattern, int axis) {
    std::ranges::replace(pattern, '?', "xyz"[axis]);
    return pattern;
}

Place firstNamed(const Names& headings, std::string_view name) {
    const auto found = std::ranges::find(headings, name);
    return found == headings.end() ? Place() : Place(found - headings.begin());
}

template <class Choices>
Place firstOf(const Names& headings, const Choices& names) {
    for (const std::string_view name : names) {
        if (const Place place = firstNamed(headings, name)) return place;
    }
    return std::nullopt;
}

Place onlyNamed(const Names& headings, const std::string& name) {
    if (std::ranges::count(headings, name) > 1)
        throw InputError("two columns are named {}; remove or rename one", name);
    return firstNamed(headings, name);
}

bool namesPair(const Names& headings, const std::string& pattern) {
    return firstNamed(headings, onAxis(pattern, 0)) && firstNamed(headings, onAxis(pattern, 1));
}

/// A pattern for each pair of headings that differ only in an x and a y, such as "nose?" or "?1".
Names pairsIn(const Names& headings) {
    Names patterns;
    for (const std::string& heading : headings) {
        const std::size_t last = heading.find_last_not_of("0123456789");
        if (last == std::string::npos || heading[last] != 'x') continue;
        const std::string pattern = std::string(heading).replace(last, 1, "?");
        if (namesPair(headings, pattern) && !firstNamed(patterns, pattern)) patterns.push_back(pattern);
    }
    return patterns;
}

/// One pattern for each animal that a row holds; none if this row names no positions.
Names positionPatterns(const Names& headings) {
    for (const char* pattern : kPositions) {
        if (namesPair(headings, pattern)) return {pattern};
    }
    Names numbered = pairsIn(headings);
    std::erase_if(numbered, [](const std::string& pattern) {
        const std::size_t axis = pattern.find('?');
        const bool numberFollows = axis == 0 && pattern.size() > 1;
        const bool numberLeads = axis > 0 && axis + 1 == pattern.size() &&
                                 std::isdigit(static_cast<unsigned char>(pattern[axis - 1])) != 0;
        return !numberFollows && !numberLeads;
    });
    return numbered;
}

std::vector<Place> placesOf(const Names& headings, const std::string& position, int dimensions, bool isOnly) {
    Names velocities = {std::string(position).replace(position.find('?'), 1, "v?")};
    if (isOnly) velocities.insert(velocities.end(), kVelocities.begin(), kVelocities.end());
    const auto velocity = std::ranges::find_if(
        velocities, [&](const std::string& pattern) { return namesPair(headings, pattern); });
    std::vector<Place> places;
    for (const std::string& pattern : {position, velocity == velocities.end() ? velocities[0] : *velocity}) {
        for (int axis = 0; axis < dimensions; ++axis)
            places.push_back(onlyNamed(headings, onAxis(pattern, axis)));
    }
    for (const char* extra : {"species", "rest"})
        places.push_back(isOnly ? onlyNamed(headings, extra) : Place());
    return places;
}

TableLayout layoutOf(const Names& header) {
    TableLayout layout{header, headingsOf(header), 2, {}, {}, {}, {}};
    const Names& headings = layout.headings;
    const Names positions = positionPatterns(headings);
    if (std::ranges::count(headings, "x") > 1 && firstOf(headings, Words{"coords", "likelihood"})) {
        throw InputError(
            "this seems to be a pose table, as DeepLabCut writes, with an x and a y for each body part. Keep "
            "one "
            "pair for each animal, and name them x1,y1,x2,y2 and so on");
    }
    if (firstNamed(headings, onAxis(positions[0], 2))) layout.dimensions = 3;
    for (const std::string& position : positions)
        layout.animals.push_back(placesOf(headings, position, layout.dimensions, positions.size() == 1));
    layout.frame = firstOf(headings, kFrames);
    layout.id = layout.isWide() ? Place() : firstOf(headings, kIds);
    layout.track = layout.isWide() ? Place() : firstOf(headings, kTracks);
    if (!layout.track) layout.track = layout.id;
    return layout;
}

/// For a table in which no row names positions.
std::string whatItSeems(const Names& header) {
    const Names headings = headingsOf(header);
    const auto isNumber = [](const std::string& field) {
        return CsvNumbers(';').parse(field, 0).has_value();
    };
    if (std::ranges::all_of(header, isNumber))
        return "the table seems to have no header row; start with one such as x,y,vx,vy";
    if (firstOf(headings, Words{"lat", "latitude", "locationlat"})) {
        return "this seems to be a table of latitudes and longitudes; project them onto a plane, and name "
               "those columns x and y";
    }
    if (firstNamed(headings, "polarization"))
        return "this seems to be a table of statistics; for boids, export their positions";
    if (firstOf(headings, Words{"xmin", "bbleft", "bboxleft"}))
        return "this seems to be a table of boxes; add columns x and y for their middles";
    if (const Names pairs = pairsIn(headings); pairs.size() > 1) {
        const std::string& first = header[firstNamed(headings, onAxis(pairs[0], 0)).value_or(0)];
        return fmt::format(
            "this seems to be a pose table, with {} points to a row, such as '{}'. Name one pair x and y, or "
            "one for each animal "
            "x1,y1,x2,y2 and so on",
            pairs.size(), printable(first));
    }
    return fmt::format(
        "no header row names the columns x and y; those here seem to be '{}'. Name the positions x and y",
        printable(joined(header), 120));
}

}  // namespace

Names startColumnNames(int dimensions) {
    if (dimensions == 2) return {"x", "y", "vx", "vy", "species", "rest"};
    return {"x", "y", "z", "vx", "vy", "vz", "species", "rest"};
}

std::string memoryColumnName(std::string name) {
    std::ranges::replace(name, '.', '_');
    const std::string heading = headingsOf({name})[0];
    const bool isTaken = heading == "step" || heading == "id" || firstNamed(startColumnNames(3), heading);
    return isTaken ? "memory_" + name : name;
}

InputError tableOfBoxes() {
    return InputError(
        "this seems to be a table of boxes, with two corners to a row; add columns x and y for their "
        "middles");
}

Names headingsOf(const Names& fields) {
    Names headings;
    for (const std::string& field : fields) {
        std::string& heading = headings.emplace_back(lowercase(field.substr(0, field.find_first_of("(["))));
        std::erase_if(heading, [](char letter) {
            return std::string_view(" _#.-?").find(letter) != std::string_view::npos;
        });
    }
    return headings;
}

TableStart findHeader(std::string_view text, const std::string& name) {
    std::optional<CsvRecords> best;
    CsvRecords widest(text, ',');
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvRecords records(text, separator);
        while (records.next() && records.line() <= (best ? best->line() - 1 : kMostTitleRows)) {
            if (!positionPatterns(headingsOf(records.fields())).empty()) best = records;
            if (records.fields().size() > widest.fields().size()) widest = records;
        }
    }
    if (!best && text.find('\0') != std::string_view::npos) {
        throw InputError(
            "{}: this seems to be binary, as a workbook, an array or an archive is; save it as CSV", name);
    }
    if (widest.fields().empty())
        throw InputError("{}:1: the file is empty; start with a header row such as x,y,vx,vy", name);
    if (!best) throw InputError("{}:{}: {}", name, widest.line(), whatItSeems(widest.fields()));
    return {*best, at(fmt::format("{}:{}", name, best->line()), [&] { return layoutOf(best->fields()); })};
}

}  // namespace murmur
