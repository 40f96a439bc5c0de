#include "app/files/documents.h"

#include "import/meshes.h"
#include "source/scene_files.h"

namespace murmur {

Documents::Documents(Editor& editor, const Viewport& viewport, ShowRunner& showRunner,
                     device::ShaderLibrary& shaders)
    : unsaved(editor.session, editor.history, viewport),
      editor_(editor),
      showRunner_(showRunner),
      shaders_(shaders),
      opened_(editor.session, editor.messages) {
    editor.session.beforeOpening = [this] {
        editor_.history.endGesture();
        noteRemoteEdits();
        if (unsaved.isBehind()) attemptKeeping([&] { unsaved.keepNow(); });
    };
    attemptKeeping([&] { recentFiles = readRecentFiles(); });
    if (const Path& file = showRunner.playing() ? showRunner.playlist.file : editor.source().file;
        !file.empty())
        noteRecent(file);
}

void Documents::advance() {
    // This is often enough to feel immediate, and rare enough to cost nothing.
    constexpr double kSecondsBetweenEditChecks = 0.1;
    noteRemoteEdits();
    attemptKeeping([&] { unsaved.keepUp(); });
    opened_.follow();
    if (sinceEditCheck_.seconds() < kSecondsBetweenEditChecks) return;
    sinceEditCheck_.restart();
    if (shaders_.wasEdited()) editor_.messages.say("reloading the shaders");
    opened_.reloadIfEdited();
}

void Documents::askToSave(const char* title, const std::string& extension,
                          const std::function<void(const Path&)>& write, Names alternatives) {
    std::erase(alternatives, extension);
    alternatives.insert(alternatives.begin(), extension);
    fileRequest = {title, alternatives, write, editor_.source().name + extension};
}

void Documents::announce(const Path& saved) {
    if (download) return download(saved);
    editor_.messages.say("saved " + platform::absolute(saved).string());
    if (extensionOf(saved) == ".toml" || isFlockFile(saved)) noteRecent(saved);
}

bool Documents::attemptKeeping(const std::function<void()>& work) {
    const auto complain = [&](const std::string& text) {
        if (!keepingHasFailed_)
            editor_.messages.say("unsaved edits and recent files cannot be kept: " + text, true);
        keepingHasFailed_ = true;
    };
    return murmur::attempt(complain, work);
}

void Documents::noteRecent(const Path& file) {
    attemptKeeping([&] {
        addRecentFile(file);
        recentFiles = readRecentFiles();
    });
}

void Documents::noteRemoteEdits() {
    // A remote-controlled playlist may loop for weeks, and would leave a draft file at each scene change.
    if (std::exchange(editor_.session.hasRemoteEdits, false) && !showRunner_.playing()) unsaved.noteEdit();
}

bool Documents::keepEdits() {
    editor_.history.endGesture();
    const bool isPerformance = showRunner_.playing() && editor_.history.version() == 0;
    return !isPerformance && attemptKeeping([&] { unsaved.keepNow(); }) && unsaved.hasAny();
}

void Documents::noteSaved(const Path& file, const Scene& saved) {
    if (!editor_.source().snapshot && editor_.session.guest() == nullptr) opened_.noteSaved(file, saved);
    attemptKeeping([&] { unsaved.noteSaved(); });
}

OutputGuard Documents::guard() const {
    OutputGuard guard = opened_.guard();
    for (const Path& file : shaders_.files()) guard.protect(file);
    showRunner_.playlist.protectFiles(guard);
    return guard;
}

void Documents::attach(const Parameter& parameter, const Path& path) {
    editor_.history.submit(attachFile(parameter, path, editor_.notify(), editor_.scene()));
    noteRead(parameter, path);
}

void Documents::noteRead(const Parameter& parameter, const Path& path) {
    opened_.noteRead(platform::absolute(path));
    if (!isBuiltIn(path.string())) noteRecent(path);
    tell(noticesOf(editor_.scene(), {.changedKeys = {parameter.key}}), editor_.notify());
}

void Documents::moveRuleToFile() {
    editor_.attempt([&] {
        const OutputPath path = guard().claimUnused(editor_.source().name, ".glsl");
        writeFile(path, editor_.scene().rule().text());
        attach(parameterOf(key::rule_file), path.path());
        editor_.messages.say(fmt::format("the rule is now in {}; edit and save it, and the flock follows",
                                         path.path().string()));
    });
}

void Documents::openFile(const Path& path) {
    const std::string extension = extensionOf(path);
    key::FileKey file = key::terrain_image;
    if (extension == ".csv") file = key::flock_start_file;
    if (extension == ".svg") file = key::shape_image;
    if (std::ranges::count(kMeshExtensions, extension) > 0) file = key::view_mesh;
    editor_.history.submit(attachFile(parameterOf(file), path, editor_.notify(), editor_.scene()));
    if (extension == ".csv") editor_.history.submit(Restart{});
    if (file.index == key::terrain_image.index && editor_.scene()[key::terrain_weight] == 0)
        editor_.history.submit(setValue(key::terrain_weight, 1));
    editor_.messages.say(fmt::format("{} is now {}", parameterOf(file).key, path.filename().string()));
    noteRead(parameterOf(file), path);
}

void Documents::changeTo(const SharedSource& source, double blendSeconds) {
    const bool hadEdits = keepEdits();
    const std::string left = editor_.source().name;
    editor_.history.open(source, blendSeconds);
    showRunner_.stop();
    opened_.follow();
    if (hadEdits)
        editor_.messages.show(
            fmt::format("your edits to {} are kept among the scenes; Ctrl-Z goes back", left), false);
    for (const std::string& text : noticesOf(*source)) editor_.messages.say(text, true);
}

void Documents::openPlaylist(const Path& path) {
    Playlist playlist = loadPlaylist(path);
    for (const Playlist::Entry& entry : playlist.entries) editor_.session.requireMayOpen(*entry.source);
    changeTo(std::make_shared<Source>(*playlist.entries[0].source), 0);
    showRunner_.setPlaylist(std::move(playlist));
}

void Documents::open(const std::string& name, double blendSeconds) {
    const std::string extension = extensionOf(name);
    if (!extension.empty() && extension != ".toml" && !isFlockFile(name) && !isRuleFile(name))
        return openFile(name);
    if (isPlaylistFile(name)) {
        openPlaylist(name);
    } else {
        open(loadSource(name), blendSeconds);
    }
    if (!extension.empty()) noteRecent(name);
}

void Documents::open(Source source, double blendSeconds) {
    adapt(source);
    changeTo(std::make_shared<Source>(std::move(source)), blendSeconds);
}

void Documents::restore(const UnsavedEdits::Kept& kept, double blendSeconds) {
    if (isPlaylistFile(kept.file)) {
        openPlaylist(kept.file);
        showRunner_.playlist.file.clear();
        return unsaved.adoptPlaylist(kept);
    }
    keepEdits();
    const SharedSource restored = UnsavedEdits::load(kept);
    changeTo(restored, blendSeconds);
    unsaved.adopt(restored, kept);
}

void Documents::browseToOpen() {
    Names extensions = {".toml", ".glsl", ".flock", ".part", ".csv"};
    extensions.insert(extensions.end(), kMeshExtensions.begin(), kMeshExtensions.end());
    extensions.insert(extensions.end(), kPictureExtensions.begin(), kPictureExtensions.end());
    fileRequest = {"Open a scene, a playlist, a rule or a .flock file", extensions,
                   [this](const Path& path) { open(path.string()); }};
}

}  // namespace murmur
