#include "app/editor/editor.h"

#include <random>

#include "scene/directing.h"
#include "scene/edits.h"
#include "source/scene_files.h"

namespace murmur {

void Editor::pauseIfTracked(const Command& command) {
    const auto* set = std::get_if<SetValues>(&command);
    if (set == nullptr || session.guest() != nullptr || session.timeline() != nullptr) return;
    for (const Assignment& change : set->changes) {
        if (!simulation().trackedValue(change.path, 1)) continue;
        session.paused = true;
        messages.say(fmt::format("{} has a track; press Key on its lane to keep this value at this step",
                                 change.path));
    }
}

bool Editor::submit(const Command& command) {
    pauseIfTracked(command);
    return attempt([&] { history.submit(withStartColumns(scene(), command, notify())); });
}

void Editor::perform(const Command& command) {
    pauseIfTracked(command);
    attempt([&] { session.submit(command); });
}

void Editor::moveInHistory(const std::string& edit, const char* verb, const char* pastVerb,
                           const std::function<void()>& move) {
    if (edit.empty()) return messages.show(fmt::format("nothing to {}", verb), false);
    const SharedSource before = session.source();
    if (attempt(move)) messages.show(fmt::format("{} {}", pastVerb, edit), false);
    if (session.source() != before) showRunner_.stop();
}

void Editor::undo() {
    history.endGesture();
    moveInHistory(std::string(history.nextUndo()), "undo", "undid", [&] { history.undo(); });
}

void Editor::redo() {
    history.endGesture();
    moveInHistory(std::string(history.nextRedo()), "redo", "redid", [&] { history.redo(); });
}

void Editor::surprise() {
    attempt([&] {
        session.finishChange();
        SetValues look;
        SetValues rules;
        for (const Assignment& change : surpriseFor(scene(), source().scene, std::random_device()()))
            (isViewKey(Scene::parameterAt(change.path)) ? look : rules).changes.push_back(change);
        history.endGesture();
        history.submit(look);
        history.nameGesture("the surprise");
        if (session.timeline() == nullptr) history.submit(rules);
    });
}

void Editor::setTrack(const Track& track) {
    attempt([&] {
        Scene changed = scene();
        std::vector<Track> tracks = changed.tracks.copies();
        const auto old = std::ranges::find(tracks, track.path, &Track::path);
        const auto place = old == tracks.end() ? old : tracks.erase(old);
        if (!track.steps.empty()) tracks.insert(place, track);
        changed.tracks = Tracks(std::move(tracks));
        markTrackedWallsMoving(changed);
        history.submit(LoadScene{changed, false});
        history.nameGesture("the track of " + track.path);
    });
}

void Editor::addPoint(const std::string& path) {
    const Track* known = trackOf(scene(), path);
    Track track = known != nullptr ? *known : Track{path, {}, {}, Ease::Smooth};
    track.setPoint(simulation().stepCount(),
                   simulation().trackedValue(path, 1).value_or(scene().valueAt(path)));
    setTrack(track);
}

void Editor::restart() {
    attempt([&] { session.restart(); });
}

void Editor::reseed() {
    const bool accepted = submit(setValue(key::scene_seed, std::random_device()() % 1'000'000));
    if (accepted) restart();
}

}  // namespace murmur
