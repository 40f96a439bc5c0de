#include "session/edit_history.h"

#include "base/overloaded.h"
#include "scene/edits.h"
#include "scene/toml_file.h"

namespace murmur {
namespace {

constexpr std::size_t kMaxEdits = 500;
constexpr const char* kChangeByAnother = "the change of scene";

std::string nameOf(const Command& command) {
    using Name = std::string;
    return std::visit(
        Overloaded{[](const SetValues& set) { return set.changes.empty() ? Name() : set.changes[0].path; },
                   [](const Attach& attach) { return attach.file.path; },
                   [](const Spawn&) { return Name("adding boids"); },
                   [](const AddObstacle&) { return Name("adding an obstacle"); },
                   [](const RemoveObstacle&) { return Name("erasing an obstacle"); },
                   [](const auto&) { return Name("an edit"); }},
        command);
}

/// Compares two scenes, treating a key that is set to its default as unset.
bool areEquivalent(const Scene& first, const Scene& second) {
    return writeScene(first, SceneStyle::Tidy) == writeScene(second, SceneStyle::Tidy);
}

/// Sets individual keys if that is enough, because loading a whole scene would also move each guest's camera.
Command commandToward(const Scene& live, const Scene& wanted) {
    const SetValues set{differences(live, wanted)};
    try {
        if (live.attachments == wanted.attachments && areEquivalent(sceneAfter(live, set), wanted))
            return set;
    } catch (const InputError&) {
        // The new values need a species, a file or a track that setting keys cannot supply.
    }
    return LoadScene{wanted, false};
}

/// Returns commands that turn `live` into `wanted`, using only those that a guest may give.
std::vector<Command> requestsToward(const Scene& live, const Scene& wanted) {
    std::vector<Command> commands;
    std::vector<Settings> missing = wanted.obstacles;
    for (auto index = static_cast<std::uint32_t>(live.obstacles.size()); index-- > 0;) {
        const auto found = std::ranges::find(missing, live.obstacles[index]);
        if (found == missing.end()) {
            commands.emplace_back(RemoveObstacle{index});
        } else {
            missing.erase(found);
        }
    }
    for (const Settings& keys : missing) commands.emplace_back(AddObstacle{keys});
    // View keys are applied locally and the rest go to the host, so they cannot share a command.
    for (const Assignment& change : differences(live, wanted)) commands.emplace_back(SetValues{{change}});
    return commands;
}

}  // namespace

EditHistory::State EditHistory::present() {
    return {session_.source(), session_.scene(), session_.authored(), session_.timeline() != nullptr};
}

void EditHistory::submit(const Command& command) {
    const State before = present();
    session_.submit(command);
    // A guest's command takes effect later, when the host has applied it.
    const Scene after = session_.guest() != nullptr ? sceneAfter(before.scene, command) : session_.scene();
    if (pending_ && pending_->after.source != before.source) endGesture();
    if (!pending_) pending_ = {nameOf(command), before, before};
    pending_->after.scene =
        pending_->after.scene == before.scene ? after : withEdits(pending_->after.scene, before.scene, after);
    pending_->after.authored = withEdits(pending_->after.authored, before.authored, session_.authored());
    pending_->after.isReplay = session_.timeline() != nullptr;
    if (const auto* spawn = std::get_if<Spawn>(&command)) pending_->spawns.push_back(*spawn);
    if (after.dimensions() != before.scene.dimensions()) pending_->openingSeconds = 0;
}

void EditHistory::open(const SharedSource& source, double seconds) {
    endGesture();
    const State before = present();
    session_.open(source, seconds);
    keep({"opening " + source->name,
          before,
          {source, source->scene, source->scene, source->recording != nullptr},
          {},
          seconds});
}

void EditHistory::nameGesture(std::string name) {
    if (pending_) pending_->name = std::move(name);
}

void EditHistory::resumeGesture(std::string_view name) {
    endGesture();
    if (!undone_.empty() || nextUndo() != name) return;
    pending_ = std::move(done_.back());
    done_.pop_back();
    ++version_;
}

void EditHistory::endGesture() {
    if (!pending_) return;
    if (!areEquivalent(pending_->before.scene, pending_->after.scene)) keep(std::move(*pending_));
    pending_.reset();
}

void EditHistory::keep(Edit edit) {
    done_.push_back(std::move(edit));
    if (done_.size() > kMaxEdits) done_.pop_front();
    undone_.clear();
    ++version_;
}

void EditHistory::reopen(const State& state, double seconds) {
    if (state.isReplay) return session_.open(state.source);
    const bool keepsFlock = seconds > 0 && SceneBlend::isPossible(session_.scene(), state.scene);
    session_.open(state.source, seconds, keepsFlock ? state.scene : state.authored);
    session_.finishChange();
}

void EditHistory::move(const State& from, const State& to, std::optional<double> openingSeconds) {
    if (openingSeconds) return reopen(to, *openingSeconds);
    session_.finishChange();
    // A playlist or a remote control has opened another scene.
    if (to.source != session_.source()) return reopen(to, 0);
    const Scene wanted = withEdits(session_.scene(), from.scene, to.scene);
    if (session_.guest() != nullptr) {
        for (const Command& command : requestsToward(session_.scene(), wanted)) session_.submit(command);
        return;
    }
    Scene authored = withEdits(session_.authored(), from.authored, to.authored);
    session_.submit(commandToward(session_.scene(), wanted));
    session_.setAuthored(std::move(authored));
}

bool EditHistory::sceneChangedSinceEdit() const {
    // During a fade to black, the session still has the previous source.
    const Edit& last = done_.back();
    return last.after.source != session_.source() && !(session_.isChanging() && last.openingSeconds);
}

void EditHistory::reuseIdsFor(const Edit& edit) {
    if (session_.guest() != nullptr || session_.timeline() != nullptr || session_.scene().hasLife()) return;
    if (edit.before.scene.headcount() != edit.after.scene.headcount()) session_.submit(ReuseIds{});
}

void EditHistory::undo() {
    endGesture();
    if (done_.empty()) return;
    if (sceneChangedSinceEdit()) keep({kChangeByAnother, done_.back().after, present(), {}, 0});
    reuseIdsFor(done_.back());
    move(done_.back().after, done_.back().before, done_.back().openingSeconds);
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
    ++version_;
}

void EditHistory::redo() {
    endGesture();
    if (undone_.empty()) return;
    const Edit& edit = undone_.back();
    reuseIdsFor(edit);
    if (edit.spawns.empty() || edit.after.source != session_.source()) {
        move(edit.before, edit.after, edit.openingSeconds);
    } else {
        for (const Spawn& spawn : edit.spawns) session_.submit(spawn);
    }
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
    ++version_;
}

std::string_view EditHistory::nextUndo() const {
    if (done_.empty()) return {};
    return sceneChangedSinceEdit() ? std::string_view(kChangeByAnother) : done_.back().name;
}

bool EditHistory::hasEditsOf(const SharedSource& source) const {
    return std::ranges::any_of(
        done_, [&](const Edit& edit) { return edit.after.source == source && !edit.openingSeconds; });
}

std::string_view EditHistory::nextRedo() const {
    return undone_.empty() ? std::string_view() : undone_.back().name;
}

}  // namespace murmur
