#include "io/fix_collector.h"

#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

/// Frames that are more than this many usual intervals apart have lost one between them.
constexpr double kJump = 1.5;

/// As "2024-05-01 10:00:00" and "10:00:00" do.
bool sortsAsText(const FrameLabel& label) {
    const auto* text = std::get_if<std::string>(&label);
    if (text == nullptr) return true;
    const std::size_t digits = text->find_first_not_of("0123456789");
    return digits != std::string::npos && (digits == 4 || (digits == 2 && (*text)[2] == ':'));
}

}  // namespace

std::size_t FixCollector::frameOf(const FrameLabel& label, const std::string& text) {
    const auto [entry, isNew] = places_.try_emplace({pass_, label}, frames_.size());
    if (isNew) frames_.push_back({text, {}, 0});
    return entry->second;
}

std::uint32_t FixCollector::animalNamed(const std::string& name) {
    return animals_.try_emplace(name, static_cast<std::uint32_t>(animals_.size())).first->second;
}

void FixCollector::add(const FrameLabel& label, const std::string& labelText, const std::string& name,
                       std::optional<Fix> fix) {
    std::size_t frame = frameOf(label, labelText);
    hasNames_ = hasNames_ && !name.empty();
    std::uint32_t animal = animalNamed(name.empty() ? fmt::format("row {}", frames_[frame].rows) : name);
    const auto isNew = [&] { return seen_.insert(std::uint64_t{frame} << 32 | animal).second; };
    if (!isNew()) {
        if (frame == lastFrame_) {
            // It cannot be told from the first, so it is an animal that is never seen again.
            animal = animalNamed(fmt::format("{} again, {}", name, doubled_));
            ++doubled_;
        } else {
            ++pass_;
            frame = frameOf(label, labelText);
        }
        isNew();
    }
    lastFrame_ = frame;
    ++frames_[frame].rows;
    if (!fix) return;
    fix->animal = animal;
    frames_[frame].fixes.push_back(*fix);
}

std::vector<std::pair<FixCollector::Place, std::size_t>> FixCollector::framesInOrder() const {
    std::vector<std::pair<Place, std::size_t>> order(places_.begin(), places_.end());
    const auto kindOf = [](const auto& entry) { return entry.first.second.index(); };
    for (const auto& entry : order) {
        if (kindOf(entry) == kindOf(order[0])) continue;
        const auto& odd = kindOf(entry) < kindOf(order[0]) ? entry : order[0];
        throw InputError("the frames must all be numbers, or all be text; one is '{}'",
                         printable(frames_[odd.second].text));
    }
    if (!std::ranges::all_of(order, [](const auto& entry) { return sortsAsText(entry.first.second); }))
        std::ranges::sort(order, {}, &std::pair<Place, std::size_t>::second);
    return order;
}

/// By number where the names are numbers, so that the order of the rows does not matter.
std::vector<std::uint32_t> FixCollector::ranksOfAnimals() const {
    std::vector<std::pair<double, std::uint32_t>> order;
    for (const auto& [name, animal] : animals_)
        order.emplace_back(parseNumber(name).value_or(HUGE_VAL), animal);
    std::ranges::sort(order);
    std::vector<std::uint32_t> ranks(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank].second] = rank;
    return ranks;
}

Trajectories FixCollector::finish(const Notify& notify) && {
    const auto order = framesInOrder();
    std::vector<double> intervals(order.size());
    for (std::size_t index = 1; index < order.size(); ++index) {
        const auto* now = std::get_if<double>(&order[index].first.second);
        if (now != nullptr) intervals[index] = *now - std::get<double>(order[index - 1].first.second);
    }
    std::vector<double> sorted = intervals;
    std::ranges::sort(sorted);
    const double usual = sorted.empty() ? 0 : sorted[sorted.size() / 2];

    Trajectories trajectories;
    trajectories.animals = animals_.size() - doubled_;
    const std::vector<std::uint32_t> ranks = ranksOfAnimals();
    const auto fixes = std::make_shared<std::vector<std::vector<Fix>>>();
    for (std::size_t index = 0; index < order.size(); ++index) {
        Frame& frame = frames_[order[index].second];
        const bool isSamePass = index == 0 || order[index].first.first == order[index - 1].first.first;
        trajectories.frames.push_back({frame.text, isSamePass && intervals[index] <= kJump * usual});
        trajectories.followsAnimals &= hasNames_ || frame.rows == animals_.size();
        for (Fix& fix : frame.fixes) fix.animal = ranks[fix.animal];
        std::ranges::sort(frame.fixes, {}, &Fix::animal);
        fixes->push_back(std::move(frame.fixes));
    }
    trajectories.fixesIn = [fixes](std::size_t frame) { return (*fixes)[frame]; };
    if (pass_ > 0) notify(fmt::format("the frames start again {}; all are measured", counted(pass_, "time")));
    if (doubled_ > 0) {
        notify(
            fmt::format("in {}, the id is already in that frame, so the row is an animal of its own; if the "
                        "rows are moments, "
                        "name the column that numbers them 'frame'",
                        counted(doubled_, "row")));
    }
    return trajectories;
}

}  // namespace murmur
