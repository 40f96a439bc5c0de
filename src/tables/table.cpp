#include "tables/table.h"

#include <numbers>

#include "base/error.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "tables/table_ambiguity.h"
#include "tables/table_layout.h"

namespace murmur {
namespace {

/// A pose tracker reports a point even where it sees nothing, with a likelihood near 0.
constexpr double kMinLikelihood = 0.1;
/// This assumes a sphere of the Earth's mean radius.
constexpr double kMetresPerDegree = 6'371'008.8 * std::numbers::pi / 180;

class TableReader {
public:
    TableReader(const std::vector<NamedText>& files, const TableRequest& request, const Notify& notify)
        : files_(files), request_(request), notify_(notify) {}

    Table read() && {
        for (const NamedText& file : files_) readFile(file);
        at(nameOf(files_), [&] {
            dropUnlikely();
            if (layout_->isDegrees) projectDegrees();
            sortIntoFrames(synchronized(timesOfFrames()));
            identifyAnimals();
            const auto restarts = std::ranges::count(table_.frames, true, &Table::Frame::restarts);
            if (restarts > 0 && request_.needsIds)
                remark(fmt::format("the frames start again {}; all are measured", counted(restarts, "time")));
        });
        table_.speciesNames = std::move(species_.texts);
        return std::move(table_);
    }

private:
    struct Row {
        Table::Entry entry;
        std::uint32_t label = 0;
        bool isUnlikely = false;
    };

    void remark(const std::string& text) const { notify_(fmt::format("{}: {}", nameOf(files_), text)); }

    void readFile(const NamedText& file) {
        const auto part = std::ranges::find_if(request_.only, &RowChoice::isOfBodyPart);
        const TableLayout& layout = layout_.emplace(findLayout(
            file.text, file.name, request_.columns, part == request_.only.end() ? "" : part->value));
        if (files_.size() > 1 && (layout.animals.size() > 1 || layout.frame.empty()))
            at(file.name, [&] { refuseAsOneAnimal(); });
        TableRows rows = at(file.name, [&] { return TableRows(layout, request_.only); });
        std::vector<TableLayout::Column> extras;
        for (const std::string& name : request_.extraColumns)
            extras.push_back(findColumn(layout.header, name));
        table_.extras.resize(extras.size());
        GroupingColumns kinds(layout, request_.only);
        try {
            while (rows.next()) {
                readRow(rows, file.name);
                readExtras(rows, extras);
                kinds.note(rows.records());
            }
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", file.name, rows.records().line(), error.what());
        }
        if (const auto ambiguity = rows.numbers().ambiguity()) {
            throw InputError(
                "{}:{}: '{}' is ambiguous: its mark may be a decimal one or a thousands one. Save the file "
                "with one kind of decimal mark and no thousands marks",
                file.name, ambiguity->line, ambiguity->field);
        }
        if (!rows.skipped().empty())
            notify_(fmt::format("{}: skipped {} of totals, units or notes, from line {}", file.name,
                                counted(rows.skipped().size(), "row"), rows.skipped()[0]));
        if (request_.needsIds) kinds.report([&](const std::string& text) { remark(text); });
        table_.header = layout.header;
        table_.isExport = layout.isExport;
        table_.hasFrames = !layout.frame.empty() || layout.animals.size() > 1;
        if (layout.animals[0].position[2]) table_.dimensions = 3;
        if (table_.reading.empty()) table_.reading = layout.reading;
    }

    [[noreturn]] void refuseAsOneAnimal() const {
        throw InputError(
            "several files are measured as one group, so each must follow one animal by frame{}",
            layout_->frame.empty() ? "; name its frames, as " + request_.columns.advice("time=NAME") : "");
    }

    void readRow(TableRows& rows, const std::string& fileName) {
        const TableLayout& layout = *layout_;
        const CsvRecords& records = rows.records();
        const bool isWide = layout.animals.size() > 1;
        const std::string text =
            isWide && layout.frame.empty() ? std::to_string(labels_.texts.size()) : rows.label(layout.frame);
        // A blank cell, such as one under a merged cell, takes the label of the row above.
        const std::uint32_t label =
            text.empty() && !rows_.empty() ? rows_.back().label : labels_.indexOf(text);
        if (label == labelNumbers_.size()) {
            labelNumbers_.push_back(rows.parseOrNan(text));
            drawSteps_.push_back(rows.parseOrNan(records.field(layout.drawStep)));
        }
        for (std::size_t index = 0; index < layout.animals.size(); ++index) {
            const TableLayout::Animal& places = layout.animals[index];
            Row& row = rows_.emplace_back(Row{{}, label, rows.number(places.likelihood) < kMinLikelihood});
            Table::Entry& entry = row.entry;
            for (int axis = 0; axis < 3; ++axis) {
                entry.position[axis] = places.position[axis] ? rows.number(places.position[axis]) : 0;
                entry.velocity[axis] = rows.number(places.velocity[axis]);
            }
            std::string name = files_.size() > 1 ? fileName
                               : isWide          ? std::to_string(index)
                                                 : rows.label(layout.id);
            // pandas adds ".0" to whole numbers in a column that has a gap.
            if (name.ends_with(".0") && parseNumber(name)) name.resize(name.size() - 2);
            entry.animal = TableRows::isGap(name) ? Table::kNone : names_.indexOf(name);
            entry.line = static_cast<std::uint32_t>(records.line());
            if (const std::string& kind = records.field(layout.species); !TableRows::isGap(kind))
                entry.species = species_.indexOf(kind);
            if (layout.rest) entry.rest = rows.parseOrNan(records.field(layout.rest));
        }
    }

    void readExtras(TableRows& rows, const std::vector<TableLayout::Column>& places) {
        for (std::size_t extra = 0; extra < places.size(); ++extra) {
            if (!places[extra]) continue;
            const std::string word = lowercase(rows.records().field(places[extra]));
            table_.extras[extra].resize(rows.records().line() + 1);
            table_.extras[extra].back() = word == "true"    ? 1
                                          : word == "false" ? 0
                                                            : rows.number(places[extra]);
        }
    }

    void dropUnlikely() {
        const auto unlikely = std::ranges::count(rows_, true, &Row::isUnlikely);
        // A column in which nothing is likely was never filled in, or holds something else.
        const auto isLikely = [](const Row& row) { return !row.isUnlikely && !row.entry.isLost(); };
        if (unlikely == 0 || std::ranges::none_of(rows_, isLikely)) return;
        for (Row& row : rows_) row.entry.position[0] = row.isUnlikely ? NAN : row.entry.position[0];
        remark(fmt::format("took {} with a likelihood under {} as lost; {} keeps them",
                           counted(unlikely, "point"), kMinLikelihood,
                           request_.columns.advice("likelihood=")));
    }

    /// Converts to metres east and north of the mean, which is accurate to 0.1% within about ten kilometres.
    void projectDegrees() {
        const bool isFarFromZero = std::ranges::any_of(rows_, [](const Row& row) {
            return std::abs(row.entry.position[0]) + std::abs(row.entry.position[1]) > 1;
        });
        std::optional<double> firstLongitude;
        Point sum{};
        for (Row& row : rows_) {
            Point& place = row.entry.position;
            // A GPS receiver reports (0, 0) when it has no fix.
            if (place[0] == 0 && place[1] == 0 && isFarFromZero) place[0] = NAN;
            if (row.entry.isLost()) continue;
            if (std::abs(place[0]) > 360 || std::abs(place[1]) > 90)
                throw InputError("on line {}, {} and {} are not a longitude and a latitude in degrees",
                                 row.entry.line, place[0], place[1]);
            if (!firstLongitude) firstLongitude = place[0];
            place[0] = std::remainder(place[0] - *firstLongitude, 360);
            sum = {sum[0] + place[0], sum[1] + place[1], sum[2] + 1};
        }
        if (!firstLongitude) return;
        const double narrowing = sineOfTurns(0.25 - sum[1] / sum[2] / 360);
        for (Row& row : rows_) {
            Point& place = row.entry.position;
            place[0] = (place[0] - sum[0] / sum[2]) * kMetresPerDegree * narrowing;
            place[1] = (place[1] - sum[1] / sum[2]) * kMetresPerDegree;
        }
        table_.reading += ", as metres east and north of their mean";
    }

    /// Returns the time of each distinct frame label.
    std::vector<double> timesOfFrames() {
        if (!table_.hasFrames) return {0};
        const auto text =
            std::ranges::find_if(labelNumbers_, [](double number) { return std::isnan(number); });
        if (text != labelNumbers_.end()) {
            if (std::ranges::any_of(labelNumbers_, [](double number) { return !std::isnan(number); }))
                throw InputError("the frames must all be numbers, or all be text; one is '{}'",
                                 printable(labels_.texts[text - labelNumbers_.begin()]));
            return timesOfLabels(labels_.texts);
        }
        const auto fraction =
            std::ranges::find_if(labelNumbers_, [](double number) { return number != std::round(number); });
        table_.countsFrames = !layout_->isTime && fraction == labelNumbers_.end();
        if (!layout_->isTime && !table_.countsFrames && !request_.columns.has("frame")) {
            const std::string name = printable(layout_->header[layout_->frame[0]]);
            throw InputError(
                "{} holds {}, which is no frame's number. If it is a time, give {}; if it is something else, "
                "{}",
                name, *fraction, request_.columns.advice("time=" + name), request_.columns.advice("frame="));
        }
        return labelNumbers_;
    }

    /// Merges nearby times, because devices such as GPS collars do not all record at quite the same moment.
    [[nodiscard]] std::vector<double> synchronized(std::vector<double> times) const {
        if (!layout_->isTime || !table_.hasFrames) return times;
        std::vector<std::vector<double>> byAnimal(names_.texts.size());
        for (const Row& row : rows_) {
            if (row.entry.animal != Table::kNone) byAnimal[row.entry.animal].push_back(times[row.label]);
        }
        if (const double spread = mergeNearTimes(times, std::move(byAnimal)); spread > 0)
            remark(fmt::format("took times that are up to {:.4g} apart as one frame", spread));
        return times;
    }

    /// Returns the rows at which a run that was written frame by frame restarts. There are none if the rows
    /// are in any other order, such as by animal.
    [[nodiscard]] std::vector<std::size_t> findRestarts(const std::vector<double>& times) const {
        std::vector<std::size_t> restarts;
        bool rises = false;
        for (std::size_t index = 1; index < rows_.size() && files_.size() == 1; ++index) {
            const double time = times[rows_[index].label];
            const double before = times[rows_[index - 1].label];
            const bool isFirstAnimal = rows_[index].entry.animal == rows_[0].entry.animal;
            rises = rises || time > before;
            if (time > before ||
                (time == before && !(table_.isExport && isFirstAnimal &&
                                     rows_[index].entry.position != rows_[index - 1].entry.position)))
                continue;
            if (!isFirstAnimal || (time > times[rows_[0].label] && !table_.isExport)) return {};
            restarts.push_back(index);
        }
        return rises ? restarts : std::vector<std::size_t>();
    }

    void sortIntoFrames(const std::vector<double>& times) {
        std::vector<std::size_t> ends = findRestarts(times);
        ends.push_back(rows_.size());
        fillMergedNames();
        std::size_t first = 0;
        for (const std::size_t end : ends) {
            std::map<double, Table::Frame> frames;
            for (const Row& row : std::span(rows_).subspan(first, end - first)) {
                Table::Frame& frame = frames[times[row.label]];
                if (frame.entries.empty())
                    frame = {labels_.texts[row.label], times[row.label], false, {}, drawSteps_[row.label]};
                frame.entries.push_back(row.entry);
            }
            if (first > 0) frames.begin()->second.restarts = true;
            for (auto& [time, frame] : frames) {
                std::ranges::replace(frame.label, '\t', ' ');
                table_.frames.push_back(std::move(frame));
            }
            first = end;
        }
        rowCount_ = std::exchange(rows_, {}).size();
    }

    /// A sheet that names each animal once, above its rows, has merged cells and no untracked animals.
    void fillMergedNames() {
        const auto named =
            std::ranges::count_if(rows_, [](const Row& row) { return row.entry.animal != Table::kNone; });
        if (!table_.hasFrames || named != std::ssize(names_.texts)) return;
        for (std::size_t index = 1; index < rows_.size(); ++index) {
            if (rows_[index].entry.animal == Table::kNone)
                rows_[index].entry.animal = rows_[index - 1].entry.animal;
        }
    }

    /// Drops duplicate rows, and unnames rows that share a name within a frame. Returns how many it unnamed.
    std::size_t resolveDuplicates() {
        std::size_t dropped = 0;
        std::size_t shared = 0;
        std::vector<std::uint32_t> rowsOf(names_.texts.size());
        std::vector<std::size_t> lastOf(names_.texts.size());
        for (Table::Frame& frame : table_.frames) {
            std::vector<Table::Entry> kept;
            for (const Table::Entry& entry : std::exchange(frame.entries, {})) {
                if (entry.animal != Table::kNone) {
                    if (rowsOf[entry.animal] > 0 && kept[lastOf[entry.animal]].position == entry.position) {
                        ++dropped;
                        continue;
                    }
                    ++rowsOf[entry.animal];
                    lastOf[entry.animal] = kept.size();
                }
                kept.push_back(entry);
            }
            frame.entries = kept;
            for (Table::Entry& entry : frame.entries) {
                if (entry.animal == Table::kNone || rowsOf[entry.animal] == 1) continue;
                entry.animal = Table::kNone;
                ++shared;
            }
            for (const Table::Entry& entry : kept) {
                if (entry.animal != Table::kNone) rowsOf[entry.animal] = 0;
            }
        }
        if (dropped > 0)
            remark(fmt::format("dropped {} that only repeated another", counted(dropped, "row")));
        return shared;
    }

    void identifyAnimals() {
        // With hardly more rows than frames, a table without names follows one animal.
        if (names_.texts.empty() && table_.hasFrames && 2 * rowCount_ < 3 * table_.frames.size()) {
            for (Table::Frame& frame : table_.frames) {
                for (Table::Entry& entry : frame.entries) entry.animal = names_.indexOf("");
            }
        }
        const std::size_t shared = resolveDuplicates();
        if (files_.size() > 1 && 2 * shared > rowCount_ / files_.size()) refuseAsOneAnimal();
        if (files_.size() == 1)
            refuseAmbiguousTable({*layout_, request_, table_, rowCount_, names_.texts.size(), shared});
        if (shared > 0 && request_.needsIds)
            remark(
                fmt::format("{} share an id with another in their frame, as where a track divides, so they "
                            "are not followed",
                            counted(shared, "row")));

        const bool goesByOrder = names_.texts.empty();
        const std::vector<std::uint32_t> ranks = ranksOfNames();
        auto nextUnnamed = static_cast<std::uint32_t>(ranks.size());
        table_.animals = ranks.size();
        table_.animalNames.resize(ranks.size());
        for (std::size_t name = 0; name < ranks.size(); ++name)
            table_.animalNames[ranks[name]] = std::move(names_.texts[name]);
        for (Table::Frame& frame : table_.frames) {
            table_.animals = std::max(table_.animals, frame.entries.size());
            if (goesByOrder) nextUnnamed = 0;
            table_.followsAnimals &= !goesByOrder || frame.entries.size() == table_.frames[0].entries.size();
            for (Table::Entry& entry : frame.entries)
                entry.animal = entry.animal == Table::kNone ? nextUnnamed++ : ranks[entry.animal];
        }
        if (table_.reading.empty()) return;
        if (!table_.hasFrames) table_.reading += ", with all rows as one moment";
        if (table_.hasFrames && goesByOrder && request_.needsIds)
            table_.reading += ", with animals in the order of each frame's rows";
    }

    /// Ranks the names, numerically where they are numbers, so that the order of the rows does not matter.
    [[nodiscard]] std::vector<std::uint32_t> ranksOfNames() const {
        std::vector<std::pair<double, std::uint32_t>> order;
        for (const std::string& name : names_.texts)
            order.emplace_back(parseNumber(name).value_or(HUGE_VAL), order.size());
        std::ranges::sort(order);
        std::vector<std::uint32_t> ranks(order.size());
        for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank].second] = rank;
        return ranks;
    }

    const std::vector<NamedText>& files_;
    const TableRequest& request_;
    const Notify& notify_;
    std::optional<TableLayout> layout_;  ///< The layout of the last file read.
    std::vector<Row> rows_;
    std::size_t rowCount_ = 0;
    DistinctTexts labels_;
    std::vector<double> labelNumbers_;  ///< NaN for a label that is text.
    std::vector<double> drawSteps_;
    DistinctTexts names_;
    DistinctTexts species_;
    Table table_;
};

}  // namespace

std::optional<std::size_t> findColumn(const Names& header, const std::string& name) {
    auto found = std::ranges::find(header, name);
    if (found == header.end()) found = std::ranges::find(header, headingOf(name), headingOf);
    return found == header.end() ? std::nullopt : std::optional<std::size_t>(found - header.begin());
}

std::string nameOf(const std::vector<NamedText>& files) {
    return files.at(0).name + (files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "");
}

Table readTable(const std::vector<NamedText>& files, const TableRequest& request, const Notify& notify) {
    return TableReader(files, request, notify).read();
}

}  // namespace murmur
