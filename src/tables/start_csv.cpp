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
    return {0, INDEX_MASK};
}

/// A tracker may end with frames in which it has lost everyone.
const Table::Frame* lastFrameOf(const Table& table) {
    for (auto frame = table.frames.rbegin(); frame != table.frames.rend(); ++frame) {
        if (!table.hasFrames || !std::ranges::all_of(frame->entries, &Table::Entry::isLost)) return &*frame;
    }
    return nullptr;
}

std::vector<double> numbersOf(const Table& table, const std::vector<Table::Entry>& boids, bool areNamed,
                              const std::string& name) {
    const int dimensions = table.dimensions;
    // If only some boids have a species, the others belong to the first.
    const double unknown = table.speciesNames.empty() || areNamed ? NAN : 0;
    std::vector<double> numbers;
    for (const Table::Entry& entry : boids) {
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

/// Ids that merely number the rows, from 0 in any order or from 1 in order, say nothing about removed boids.
std::vector<std::uint32_t> idsOf(const Table& table, const std::vector<Table::Entry>& boids) {
    std::vector<std::uint32_t> ids;
    bool countsFromOne = true;
    for (const Table::Entry& entry : boids) {
        if (!table.isExport || entry.animal >= table.animalNames.size()) return {};
        const double id = parseNumber(table.animalNames[entry.animal]).value_or(-1);
        if (id < 0 || id >= kMaxIds || id != std::round(id)) return {};
        ids.push_back(static_cast<std::uint32_t>(id));
        countsFromOne = countsFromOne && ids.back() == ids.size();
    }
    if (countsFromOne || std::ranges::max(ids) < ids.size() || !areIds(ids, kMaxIds)) return {};
    return ids;
}

std::vector<double> memoryIn(const std::vector<double>& byLine, const std::vector<Table::Entry>& boids,
                             const rule::NamedNumber& memory, const std::string& name) {
    std::vector<double> numbers;
    for (const Table::Entry& entry : boids) {
        numbers.push_back(byLine[entry.line]);
        try {
            if (!std::isnan(numbers.back())) wordInMemory(memory, numbers.back());
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", name, entry.line, error.what());
        }
    }
    return numbers;
}

}  // namespace

std::optional<std::string> findUnreadMemory(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return std::nullopt;
    const Names columns = memoryColumnNames(scene.memory());
    for (std::size_t word = 0; word < columns.size(); ++word) {
        if (!table->memory.contains(scene.memory()[word].name) && findColumn(table->header, columns[word]))
            return columns[word];
    }
    return std::nullopt;
}

bool fitsStartColumn(double number, std::size_t column, int dimensions) {
    const Range range = rangeOf(column, dimensions);
    return std::isnan(number) ? static_cast<int>(column) >= dimensions
                              : number >= range.low && number <= range.high;
}

StartTable decodeStartTable(std::string bytes, const std::string& name, const Scene& scene,
                            const Notify& notify) {
    const auto report = [&](const std::string& text) { notify(fmt::format("{}: {}", name, text)); };
    std::vector<NamedText> files;
    files.push_back({name, at(name, [&] { return decodeText(std::move(bytes)); })});
    const auto columns =
        ColumnChoices::parse(scene[key::flock_start_columns], parameterOf(key::flock_start_columns).key);
    Table table = readTable(files, {columns, {}, false, memoryColumnNames(scene.memory())}, notify);
    if (table.frames.empty()) return {table.dimensions, {}};
    const Table::Frame* frame = lastFrameOf(table);
    if (frame == nullptr) throw InputError("{}: no row has a whole position", name);
    if (std::ssize(frame->entries) > kMaxBoids)
        throw InputError("{}: the limit is {} boids", name, withCommas(kMaxBoids));

    const bool areNamed = !std::ranges::all_of(
        table.speciesNames, [](const std::string& text) { return parseNumber(text).has_value(); });
    std::vector<Table::Entry> boids = frame->entries;
    if (table.hasFrames) std::erase_if(boids, [](const Table::Entry& entry) { return entry.isLost(); });
    StartTable start(table.dimensions, numbersOf(table, boids, areNamed, name));
    start.ids = idsOf(table, boids);
    for (std::size_t word = 0; word < table.extras.size(); ++word) {
        const rule::NamedNumber& memory = scene.memory()[word];
        if (!table.extras[word].empty())
            start.memory[memory.name] = memoryIn(table.extras[word], boids, memory, name);
    }
    start.header = table.header;
    if (areNamed) start.speciesNames = std::move(table.speciesNames);
    if (frame->drawStep >= 0 && frame->drawStep < 0x1p63)
        start.drawStep = static_cast<std::uint64_t>(frame->drawStep);

    if (!table.reading.empty()) {
        const std::string which =
            table.hasFrames ? fmt::format("the last frame, {}, is the start", printable(frame->label))
                            : "the start";
        report(fmt::format("read {}; {}: {}", table.reading, which, counted(start.rows(), "boid")));
    }
    if (const std::size_t lost = frame->entries.size() - start.rows(); lost > 0)
        report(fmt::format("left out {} with no position in that frame", counted(lost, "animal")));
    const auto velocity = std::ranges::find(table.header, "vx", headingOf);
    if (velocity != table.header.end() && velocity->find("/s") != std::string::npos)
        report(fmt::format("'{}' is read as units a step", printable(*velocity)));
    return start;
}

std::string encodeStartTable(const StartTable& table) {
    std::vector<rule::NamedNumber> memory;
    for (const auto& [name, numbers] : table.memory) memory.push_back({name});
    Names header = startColumnNames(table.dimensions());
    std::ranges::copy(memoryColumnNames(memory), std::back_inserter(header));
    // A step and ids make the table read as an export, so that the random sequence continues.
    std::string text = (table.drawStep ? "step,id," : "") + joined(header, ",") + "\n";
    const auto fieldOf = [](double number) { return std::isnan(number) ? "" : fmt::format("{}", number); };
    for (std::size_t row = 0; row < table.rows(); ++row) {
        Names fields;
        if (table.drawStep)
            fields.push_back(fmt::format("{},{}", *table.drawStep, table.ids.empty() ? row : table.ids[row]));
        for (std::size_t column = 0; column < table.columns(); ++column) {
            const double number = table.row(row)[column];
            const bool isName =
                column + 2 == table.columns() && !table.speciesNames.empty() && !std::isnan(number);
            fields.push_back(isName ? csvField(table.speciesNames[static_cast<std::size_t>(number)])
                                    : fieldOf(number));
        }
        for (const auto& [name, numbers] : table.memory) fields.push_back(fieldOf(numbers[row]));
        text += joined(fields, ",") + "\n";
    }
    return text;
}

}  // namespace murmur
