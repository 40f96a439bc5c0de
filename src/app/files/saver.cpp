#include "app/files/saver.h"

#include "app/files/thumbnails.h"
#include "recording/flock_file.h"
#include "show/presets.h"
#include "source/scene_files.h"

namespace murmur {

void Saver::writeScene(const Path& path, const SharedSource& source, const Scene& scene) {
    const bool isDownload = documents_.download && path.parent_path() != presetsFolder();
    const bool refers = !source->snapshot && editor_.session.guest() == nullptr && !isDownload;
    OutputGuard guard = documents_.guard();
    murmur::saveScene(guard.claim(path, ".toml", OutputGuard::Inputs::MayReplace), scene,
                      refers ? NamedFiles::Refer : NamedFiles::Copy, guard);
    documents_.announce(path);
    // A playlist may have moved on while the name was being chosen. A download may never reach the disk.
    if (source != editor_.session.source() || isDownload) return;
    savedScene_.watch(path);
    documents_.noteSaved(path, scene);
    if (sceneNamed(path.stem().string()) == path) writeThumbnail(path, viewport_);
}

void Saver::writePresentScene(const Path& path) {
    editor_.session.finishChange();
    writeScene(path, editor_.session.source(), editor_.session.sceneToSave());
}

void Saver::saveScene() {
    editor_.session.finishChange();
    const Path file = editor_.source().file;
    // Ask before overwriting a hand-written file, because saving would lose its comments and layout.
    if (file.empty() || file != savedScene_.file() || !savedScene_.isUnchanged()) return askToSaveScene(file);
    writePresentScene(file);
}

void Saver::saveSceneAs() {
    editor_.session.finishChange();
    const Source& source = editor_.source();
    askToSaveScene(sceneNamed(source.name) == source.file ? Path() : source.file);
}

void Saver::askToSaveScene(const Path& suggestion) {
    const auto write = [this, source = editor_.session.source(), scene = editor_.session.sceneToSave()](
                           const Path& path) { writeScene(path, source, scene); };
    documents_.askToSave("Save the scene", ".toml", write);
    if (extensionOf(suggestion) == ".toml" && !documents_.download)
        documents_.fileRequest->suggestion = platform::absolute(suggestion);
}

void Saver::savePreset(std::string_view name) {
    const Path path = pathOfPreset(name);
    std::filesystem::create_directories(presetsFolder());
    writePresentScene(path);
}

void Saver::savePlaylist(Playlist& playlist) {
    const auto write = [this, &playlist](const Path& path) {
        OutputGuard guard;
        for (const Playlist::Entry& entry : playlist.entries) guard.protectInputsOf(entry.source->guard());
        writeFile(guard.claim(path), writePlaylist(playlist, folderOf(path)));
        playlist.file = path;
        documents_.attemptKeeping([&] { documents_.unsaved.notePlaylistSaved(); });
        documents_.announce(path);
    };
    const Path suggestion = playlist.file.empty() ? Path("show.toml") : platform::absolute(playlist.file);
    documents_.fileRequest = {"Save the playlist", {".toml"}, write, suggestion};
}

void Saver::saveSnapshot() {
    documents_.askToSave("Save a snapshot", ".flock", [this](const Path& path) {
        OutputGuard guard = documents_.guard();
        writeFile(claimSnapshot(guard, path), encodeFlockFile(editor_.simulation().snapshot()));
        if (hasTrails(editor_.scene())) editor_.messages.say(kSnapshotsHoldNoTrails);
        documents_.announce(path);
    });
}

void Saver::saveScreenshot(const Picture& picture) {
    const Path path = unusedPath(editor_.source().name, ".png");
    writePng(documents_.guard().claim(path), picture);
    documents_.announce(path);
}

}  // namespace murmur
