#include "tables/start_csv.h"

#include <cmath>

#include "base/text.h"
#include "step/flock.h"
#include "tables/table.h"

namespace murmur {
namespace {

constexpr double kFarthest = 1e9;

Names startColumnNames(int dimensions) {
    if (dimensions == 2) return {"x", "y", "vx", "vy", "species", "rest"};
    return {"x", "y", "z", "vx", "vy", "vz", "species", "rest"};
}

Range rangeOf(std::size_t column, int dimensions) {
    const auto part = static_cast<int>(column) / dimensions;
    if (part < 2) return part == 0 ? Range{-kFarthest, kFarthest} : Range{-kFastest, kFastest};
    // A species is a number in the scene, or in the table's own list of names.
    return {0, ID_MASK};
}

/// A tracker may end with frames in which it has lost everyone.
const Table::Frame* lastFrameOf(const Table& table) {
    for (auto frame = table.frames.rbegin(); frame != table.frames.rend(); ++frame) {
        if (!table.hasFrames || !std::ranges::all_of(frame->entries, &Table::Entry::isLost)) return &*frame;
    }
    return nullptr;
}

std::vector<double> numbersOf(const Table& table, const Table::Frame& frame, bool areNamed,
                              const std::string& name) {
    const int dimensions = table.dimensions;
    // A boid without a species, among those with one, is of the first.
    const double unknown = table.speciesNames.empty() || areNamed ? NAN : 0;
    std::vector<double> numbers;
    for (const Table::Entry& entry : frame.entries) {
        if (entry.isLost() && table.hasFrames) continue;
        const std::size_t first = numbers.size();
        numbers.insert(numbers.end(), entry.position.begin(), entry.position.begin() + dimensions);
        numbers.insert(numbers.end(), entry.velocity.begin(), entry.velocity.begin() + dimensions);
        const bool hasSpecies = entry.species != Table::kNone;
        numbers.push_back(!hasSpecies ? unknown
                          : areNamed  ? entry.species
                                      : parseNumber(table.speciesNames[entry.species]).value_or(NAN));
        numbers.push_back(entry.rest);
        for (std::size_t column = 0; first + column < numbers.size(); ++column) {
            const double number = numbers[first + column];
            if (fitsStartColumn(number, column, dimensions)) continue;
            const std::string place =
                fmt::format("{}:{}: {}", name, entry.line, startColumnNames(dimensions)[column]);
            if (std::isnan(number)) throw InputError("{} is missing; every boid needs a position", place);
            const Range range = rangeOf(column, dimensions);
            throw InputError("{} must be from {} to {}, not {}", place, range.low, range.high, number);
        }
    }
    return numbers;
}

}  // namespace

bool fitsStartColumn(double number, std::size_t column, int dimensions) {
    const Range range = rangeOf(column, dimensions);
    return std::isnan(number) ? static_cast<int>(column) >= dimensions
                              : number >= range.low && number <= range.high;
}

StartTable decodeStartTable(std::string bytes, const std::string& name, std::string_view columns,
                            const Notify& notify) {
    const auto tell = [&](const std::string& text) { notify(fmt::format("{}: {}", name, text)); };
    std::vector<NamedText> files;
    files.push_back({name, decodeText(std::move(bytes))});
    Table table = readTable(
        files, {ColumnChoices::parse(columns, parameterOf(key::flock_start_columns).key), {}, false}, notify);
    if (table.frames.empty()) return {table.dimensions, {}};
    const Table::Frame* frame = lastFrameOf(table);
    if (frame == nullptr) throw InputError("{}: no row has a whole position", name);
    if (std::ssize(frame->entries) > kMostBoids)
        throw InputError("{}: the limit is {} boids", name, withCommas(kMostBoids));

    const bool areNamed = !std::ranges::all_of(
        table.speciesNames, [](const std::string& text) { return parseNumber(text).has_value(); });
    StartTable start(table.dimensions, numbersOf(table, *frame, areNamed, name));
    start.header = table.header;
    if (areNamed) start.speciesNames = std::move(table.speciesNames);
    if (frame->drawStep >= 0 && frame->drawStep < 0x1p63)
        start.drawStep = static_cast<std::uint64_t>(frame->drawStep);

    if (!table.reading.empty()) {
        const std::string which =
            table.hasFrames ? fmt::format("the last frame, {}, is the start", printable(frame->label))
                            : "the start";
        tell(fmt::format("read {}; {}: {}", table.reading, which, counted(start.rows(), "boid")));
    }
    if (const std::size_t lost = frame->entries.size() - start.rows(); lost > 0)
        tell(fmt::format("left out {} with no position in that frame", counted(lost, "animal")));
    const auto velocity = std::ranges::find(table.header, "vx", headingOf);
    if (velocity != table.header.end() && velocity->find("/s") != std::string::npos)
        tell(fmt::format("'{}' is read as units a step", printable(*velocity)));
    return start;
}

std::string encodeStartTable(const StartTable& table) {
    // With a step and ids it is an export, whose random draws go on.
    std::string text =
        (table.drawStep ? "step,id," : "") + joined(startColumnNames(table.dimensions()), ",") + "\n";
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (table.drawStep) text += fmt::format("{},{},", *table.drawStep, row);
        for (std::size_t column = 0; column < table.columns(); ++column) {
            const double number = table.row(row)[column];
            const bool isName = column + 2 == table.columns() && !table.speciesNames.empty();
            if (!std::isnan(number))
                text += isName ? csvField(table.speciesNames[static_cast<std::size_t>(number)])
                               : fmt::format("{}", number);
            text += column + 1 == table.columns() ? '\n' : ',';
        }
    }
    return text;
}

}  // namespace murmur
