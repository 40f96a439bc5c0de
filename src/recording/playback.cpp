#include "recording/playback.h"

#include "base/text.h"

namespace murmur {

Playback::Playback(Simulation& simulation, std::shared_ptr<const Recording> recording, Place place)
    : simulation_(simulation), recording_(std::move(recording)) {
    resumeFrom(place);
}

void Playback::resumeFrom(Place place) {
    place_ = place;
    // Commands given after the last step belong to the final state.
    if (place_.tick == length()) applyDueEntries();
}

void Playback::step() {
    applyDueEntries();
    simulation_.step();
    resumeFrom({place_.tick + 1, place_.entry});
}

void Playback::noticeWhatIsLeft(const Notify& notify) const {
    if (!isPlaying()) return;
    notify(
        fmt::format("the snapshot leaves out the recording's last {} and the commands in them, so it may go "
                    "on differently",
                    counted(length() - place_.tick, "step")));
}

void Playback::applyDueEntries() {
    while (recording_ && place_.entry < recording_->entries.size() &&
           recording_->entries[place_.entry].tick <= place_.tick) {
        const auto& what = recording_->entries[place_.entry].what;
        ++place_.entry;
        if (const auto* command = std::get_if<Command>(&what)) {
            at(fmt::format("the recording's command after {} steps", place_.tick),
               [&] { simulation_.apply(*command); });
            continue;
        }
        const auto* stored = std::get_if<Recording::HashCheck>(&what);
        if (stored == nullptr) continue;
        if (const std::uint64_t found = simulation_.futureHash().wait(); found != stored->hash) {
            throw RunError(
                "the replay differs from the recording at step {}: the hash is {} on {}, and was {}. {}",
                simulation_.stepCount(), hashText(found), simulation_.backend().name(),
                hashText(stored->hash), causeOfDifference());
        }
        ++hashesChecked_;
    }
}

std::string Playback::causeOfDifference() const {
    for (const Recording::Entry& entry : std::span(recording_->entries).first(place_.entry)) {
        if (const auto* caveat = std::get_if<Recording::Caveat>(&entry.what))
            return fmt::format("While it was recorded, from {} in, {}", counted(entry.tick, "step"),
                               caveat->text);
    }
    if (const std::string_view caveat = simulation_.backend().caveat(); !caveat.empty())
        return fmt::format("In this replay, {}", caveat);
    return "It may have been recorded with edited shaders, or on a GPU that is not exact";
}

void changeOwnView(Simulation& simulation, std::vector<Command>& commands, const Command& command) {
    simulation.apply(command);
    std::erase_if(commands, [&](const Command& earlier) { return supersedes(command, earlier); });
    commands.push_back(command);
}

void applyOwnView(Simulation& simulation, std::span<const Command> commands) {
    for (const Command& command : commands) {
        try {
            simulation.apply(command);
        } catch (const InputError& error) {
            simulation.context().notify(fmt::format("keeping the flock's own view: {}", error.what()));
        }
    }
}

}  // namespace murmur
