#include "app/files/unsaved_edits.h"

#include "app/files/thumbnails.h"
#include "recording/flock_file.h"
#include "rule/rule.h"
#include "scene/edits.h"
#include "show/presets.h"
#include "source/scene_files.h"

namespace murmur {
namespace {

constexpr double kShortestKeepingPause = 1;
constexpr double kKeepingPauseInCosts = 30;
/// Text may fail to compile just because it is too long.
constexpr std::size_t kLongestUnfinishedRule = 4 * rule::kLongestText;

Path unsavedFolder() {
    return userFolder() / "unsaved";
}

/// This file's modification time records when the user last answered an offer to restore a draft.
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

Snapshot UnsavedEdits::startOfReplay() const {
    Snapshot start = *session_.source()->snapshot;
    for (const Command& command : session_.timeline()->ownView()) {
        // Skip a command that is valid only for a later scene of the recording.
        attempt(ignoreNotice, [&] { start.scene = sceneAfter(start.scene, command); });
    }
    return start;
}

bool UnsavedEdits::hasAny() const {
    if (session_.isChanging()) return false;
    const Draft none;
    const auto found = drafts_.find(session_.source());
    const Draft& draft = found == drafts_.end() ? none : found->second;
    if (draft.isRestored || !draft.unfinishedRule.empty()) return true;
    // The host or the recording also changes the scene, so only the history shows the user's own edits.
    if (session_.guest() != nullptr || session_.timeline() != nullptr)
        return history_.version() != draft.savedVersion && history_.hasEditsOf(session_.source());
    return isEdited(session_.sceneToSave(), draft.saved ? *draft.saved : session_.source()->scene);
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
    keepSceneNow();
    if (hasAny()) writeThumbnail(file(), viewport_);
}

void UnsavedEdits::keepSceneNow() {
    if (session_.isChanging()) return;
    // Drop the sources that nothing else holds, since no undo can return to them.
    std::erase_if(drafts_, [](const auto& entry) { return entry.first.use_count() == 1; });
    if (hasAny()) return write(drafts_[session_.source()]);
    if (drafts_.contains(session_.source()) && session_.timeline() == nullptr)
        forget(drafts_[session_.source()]);
}

void UnsavedEdits::write(Draft& draft) {
    const Source& source = *session_.source();
    // Files named by a .flock file or a host are embedded in the scene, so only a .flock file can hold them.
    const bool isFlock = source.snapshot != nullptr || session_.guest() != nullptr;
    std::filesystem::create_directories(unsavedFolder());
    if (!draft.file)
        draft.file = DraftFile::claimNew(unsavedFolder() / source.name, isFlock ? ".flock" : ".toml");
    OutputGuard guard;
    const OutputPath path = guard.claim(draft.file->path());
    if (session_.timeline() != nullptr) {
        writeFile(path, encodeFlockFile(startOfReplay(), *source.recording));
    } else if (isFlock) {
        writeFile(path, encodeFlockFile(session_.simulation().snapshot()));
    } else {
        saveScene(path, session_.sceneToSave(), NamedFiles::Refer, guard);
    }
    const Path rule = unfinishedRulePath(path.path());
    if (draft.unfinishedRule.empty()) {
        std::filesystem::remove(rule);
    } else {
        writeFile(guard.claim(rule), draft.unfinishedRule);
    }
}

void UnsavedEdits::setUnfinishedRule(std::string text) {
    if (text == unfinishedRule()) return;
    drafts_[session_.source()].unfinishedRule = std::move(text);
    noteEdit();
}

std::string UnsavedEdits::unfinishedRule() const {
    const auto found = drafts_.find(session_.source());
    return found == drafts_.end() ? "" : found->second.unfinishedRule;
}

Path UnsavedEdits::file() const {
    const auto found = drafts_.find(session_.source());
    return found == drafts_.end() || !found->second.file ? Path() : found->second.file->path();
}

void UnsavedEdits::keep(const Playlist& playlist) {
    if (playlist.entries.empty()) return forget(playlist_);
    std::filesystem::create_directories(unsavedFolder());
    if (!playlist_.file) playlist_.file = DraftFile::claimNew(unsavedFolder() / "playlist", ".toml");
    writeFile(OutputGuard().claim(playlist_.file->path()), writePlaylist(playlist, unsavedFolder()));
}

void UnsavedEdits::forget(Draft& draft) {
    if (draft.file) removeWithThumbnail(draft.file->path());
    draft.file.reset();
}

void UnsavedEdits::noteSaved() {
    Draft& draft = drafts_[session_.source()];
    draft.isRestored = false;
    draft.savedVersion = history_.version();
    if (session_.source()->snapshot) draft.saved = session_.sceneToSave();
    // A saved scene cannot hold a rule that does not compile.
    if (draft.unfinishedRule.empty()) forget(draft);
}

std::vector<UnsavedEdits::Kept> UnsavedEdits::all() const {
    std::vector<Kept> kept;
    for (const Path& file : scenesIn(unsavedFolder())) {
        const auto holds = [&](const Draft& draft) { return draft.file && draft.file->path() == file; };
        const bool isOwn = holds(playlist_) || std::ranges::any_of(drafts_, [&](const auto& entry) {
                               return holds(entry.second);
                           });
        if (!isOwn && DraftFile::isHeld(file)) continue;
        kept.push_back({file, sceneNameOf(file), ageOf(file)});
    }
    std::ranges::sort(kept, {}, &Kept::ageSeconds);
    return kept;
}

std::optional<UnsavedEdits::Kept> UnsavedEdits::toOffer() const {
    const double sinceAnswer = ageOf(answerMark());
    for (const Kept& kept : all()) {
        // An abandoned draft may predate the last answer, if its window still held it at that time.
        if (kept.ageSeconds < sinceAnswer || DraftFile::wasAbandoned(kept.file)) return kept;
    }
    return std::nullopt;
}

void UnsavedEdits::noteOfferAnswered(const Path& file) {
    writeFile(OutputGuard().claim(answerMark()), "");
    // Claiming and releasing the file stops it from counting as abandoned.
    DraftFile::claim(file);
}

std::string UnsavedEdits::sceneNameOf(const Path& file) {
    const std::string numbered = file.stem().string();
    return numbered.substr(0, numbered.rfind('-'));
}

SharedSource UnsavedEdits::load(const Kept& kept) {
    auto source = std::make_shared<Source>(loadSource(kept.file.string()));
    source->name = kept.name;
    source->file.clear();
    source->chosenKeys.clear();
    return source;
}

void UnsavedEdits::adopt(Draft& draft, const Kept& kept) {
    // Take the file from any earlier owner, which would delete it once its own edits were undone.
    for (auto& [owner, other] : drafts_) {
        if (other.file && other.file->path() == kept.file) other.file.reset();
    }
    draft.file.reset();
    // If another window claimed it first, later edits go to a new file.
    draft.file = DraftFile::claim(kept.file);
}

void UnsavedEdits::adopt(const SharedSource& source, const Kept& kept) {
    adopt(drafts_[source], kept);
    drafts_[source].isRestored = true;
    drafts_[source].unfinishedRule = readStartOf(unfinishedRulePath(kept.file), kLongestUnfinishedRule);
}

}  // namespace murmur
