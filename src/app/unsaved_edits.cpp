#include "app/unsaved_edits.h"

#include "app/thumbnails.h"
#include "io/flock_file.h"
#include "io/scene_files.h"
#include "scene/merge.h"
#include "session/presets.h"

namespace murmur {
namespace {

constexpr std::size_t kMostUnsavedKept = 40;
constexpr double kShortestKeepingPause = 1;
constexpr double kKeepingPauseInCosts = 30;

Path unsavedFolder() {
    return userFolder() / "unsaved";
}

/// Its time is that of the last answer.
Path answerMark() {
    return unsavedFolder() / "offered";
}

double ageOf(const Path& file) {
    const auto written = platform::timeOfLastWrite(file);
    if (written == std::filesystem::file_time_type::min()) return HUGE_VAL;
    return std::chrono::duration<double>(std::filesystem::file_time_type::clock::now() - written).count();
}

bool isEdited(const Scene& scene, const Scene& clean) {
    const auto counts = [](const Assignment& change) {
        const Parameter parameter = Scene::parameterAt(change.path);
        return !isCameraKey(parameter) && parameter.group != "pointer";
    };
    return scene.species.size() != clean.species.size() || scene.obstacles != clean.obstacles ||
           scene.tracks != clean.tracks || std::ranges::any_of(differences(clean, scene), counts);
}

}  // namespace

bool UnsavedEdits::hasAny() const {
    if (session_.guest() != nullptr || session_.timeline() != nullptr || session_.isChanging()) return false;
    const auto found = drafts_.find(session_.source());
    const Draft* draft = found == drafts_.end() ? nullptr : &found->second;
    if (draft != nullptr && draft->isRestored) return true;
    return isEdited(session_.sceneToSave(),
                    draft != nullptr && draft->saved ? *draft->saved : session_.source()->scene);
}

void UnsavedEdits::keepUp() {
    if (!isBehind() || sinceKeeping_.seconds() < pauseSeconds_ || session_.isChanging()) return;
    sinceKeeping_.restart();
    keepNow();
    pauseSeconds_ = std::max(kShortestKeepingPause, kKeepingPauseInCosts * sinceKeeping_.seconds());
}

void UnsavedEdits::keepNow() {
    if (session_.isChanging()) return;
    keptVersion_ = history_.version();
    // Nothing else holds such a source, so no undo can return to it.
    std::erase_if(drafts_, [](const auto& entry) { return entry.first.use_count() == 1; });
    if (hasAny()) return write(drafts_[session_.source()]);
    if (drafts_.contains(session_.source()) && session_.timeline() == nullptr)
        forget(drafts_[session_.source()]);
}

void UnsavedEdits::write(Draft& draft) {
    // The files that a .flock file names are inside it, so only another can hold them.
    const bool isFlock = session_.source()->snapshot != nullptr;
    std::filesystem::create_directories(unsavedFolder());
    if (draft.file.empty())
        draft.file = unusedPath(unsavedFolder() / session_.source()->name, isFlock ? ".flock" : ".toml");
    OutputGuard guard;
    const OutputPath path = guard.claim(draft.file);
    if (isFlock) {
        writeFile(path, encodeFlockFile(session_.simulation().snapshot()));
    } else {
        saveScene(path, session_.sceneToSave(), NamedFiles::Refer, guard);
    }
    writeThumbnail(draft.file, viewport_);
    const std::vector<Kept> kept = all();
    for (std::size_t index = kMostUnsavedKept; index < kept.size(); ++index)
        removeWithThumbnail(kept[index].file);
}

void UnsavedEdits::keep(const Playlist& playlist) {
    if (playlist.entries.empty()) return forget(playlist_);
    std::filesystem::create_directories(unsavedFolder());
    if (playlist_.file.empty()) playlist_.file = unusedPath(unsavedFolder() / "playlist", ".toml");
    writeFile(OutputGuard().claim(playlist_.file), writePlaylist(playlist, unsavedFolder()));
}

void UnsavedEdits::forget(Draft& draft) {
    if (!draft.file.empty()) removeWithThumbnail(std::exchange(draft.file, {}));
}

void UnsavedEdits::noteSaved() {
    Draft& draft = drafts_[session_.source()];
    draft.isRestored = false;
    if (session_.source()->snapshot) draft.saved = session_.sceneToSave();
    forget(draft);
}

std::vector<UnsavedEdits::Kept> UnsavedEdits::all() {
    std::vector<Kept> kept;
    for (const Path& file : scenesIn(unsavedFolder())) {
        const std::string numbered = file.stem().string();
        kept.push_back({file, numbered.substr(0, numbered.rfind('-')), ageOf(file)});
    }
    std::ranges::sort(kept, {}, &Kept::ageSeconds);
    return kept;
}

std::optional<UnsavedEdits::Kept> UnsavedEdits::toOffer() {
    const double sinceAnswer = ageOf(answerMark());
    const std::vector<Kept> kept = all();
    return !kept.empty() && kept[0].ageSeconds < sinceAnswer ? std::optional(kept[0]) : std::nullopt;
}

void UnsavedEdits::noteOfferAnswered() {
    writeFile(OutputGuard().claim(answerMark()), "");
}

SharedSource UnsavedEdits::load(const Kept& kept) {
    auto source = std::make_shared<Source>(loadSource(kept.file.string()));
    source->name = kept.name;
    source->file.clear();
    source->chosenKeys.clear();
    return source;
}

void UnsavedEdits::adopt(const SharedSource& source, const Kept& kept) {
    // An earlier owner would remove the file once its own edits were undone.
    for (auto& [owner, draft] : drafts_) {
        if (draft.file == kept.file) draft.file.clear();
    }
    drafts_[source] = {kept.file, {}, true};
}

}  // namespace murmur
