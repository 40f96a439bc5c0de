#include "show/show_runner.h"

namespace murmur {

ShowRunner::ShowRunner(Session& session, const ShowOptions& options)
    : isShow(options.isShow), session_(session) {
    if (options.makeRemote) remote = options.makeRemote(session, [this] { return playNext(); });
    setPlaylist(options.playlist);
}

void ShowRunner::setPlaylist(Playlist list) {
    playlist = std::move(list);
    playing_ = playlist.entries.empty() ? std::nullopt : std::optional<std::size_t>(0);
    secondsPlayed_ = 0;
}

bool ShowRunner::replayHasEnded() const {
    const Timeline* replay = session_.timeline();
    return replay != nullptr && replay->tick() == replay->length();
}

bool ShowRunner::entryIsOver() const {
    const Playlist::Entry& entry = playlist.entries[*playing_];
    if (!entry.seconds && session_.timeline() != nullptr) return replayHasEnded();
    return secondsPlayed_ >= entry.seconds.value_or(Playlist::kDefaultSeconds);
}

void ShowRunner::play(std::size_t index) {
    playing_ = index % playlist.entries.size();
    secondsPlayed_ = 0;
    session_.paused = false;
    std::shared_ptr<const Source>& source = playlist.entries[*playing_].source;
    const auto complain = [&](const std::string& text) {
        session_.simulation().context().notify(fmt::format("the playlist's {}: {}", source->name, text));
    };
    // Reload the file each time its turn comes, to pick up edits. If that fails, keep the last version.
    if (source->isSceneFile())
        attempt(complain, [&] {
            source = std::make_shared<Source>(loadSource(source->file.string(), source->overrides));
        });
    attempt(complain, [&] { session_.open(std::make_shared<Source>(*source), playlist.blendSeconds); });
}

bool ShowRunner::playNext() {
    if (!playing_) return false;
    play(*playing_ + 1);
    return true;
}

void ShowRunner::swapEntries(std::size_t first, std::size_t second) {
    std::swap(playlist.entries[first], playlist.entries[second]);
    if (playing_ == first || playing_ == second) playing_ = first + second - *playing_;
}

void ShowRunner::removeEntry(std::size_t index) {
    playlist.entries.erase(playlist.entries.begin() + static_cast<std::ptrdiff_t>(index));
    if (playlist.entries.empty()) playing_.reset();
    if (playing_ == index) return play(index);
    if (playing_ > index) --*playing_;
}

void ShowRunner::advance(double seconds) {
    if (remote) remote->advance();
    if (session_.paused || session_.isChanging()) return;
    // A frame counts for at most this long, so that compiling shaders does not use up a scene's time.
    constexpr double kLongestCountedSeconds = 1;
    secondsPlayed_ += std::min(seconds, kLongestCountedSeconds);
    if (playing_ && entryIsOver()) return play(*playing_ + 1);
    if ((isShow || playing_) && replayHasEnded()) session_.restart();
}

bool ShowRunner::recover() {
    if (playing_ && playlist.entries.size() > 1) {
        play(*playing_ + 1);
        attempt(session_.simulation().context().notify, [&] { session_.finishChange(); });
        return true;
    }
    const SharedSource opened = session_.source();
    const bool isUnattended = isShow || (remote && remote->listens());
    if (!isUnattended || session_.guest() != nullptr || opened->snapshot || session_.scene() == opened->scene)
        return false;
    // Open a copy, so that this is not mistaken for the user undoing the source's edits.
    session_.open(std::make_shared<Source>(*opened));
    return true;
}

}  // namespace murmur
