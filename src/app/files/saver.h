#pragma once

#include "app/files/documents.h"

namespace murmur {

/// Saves the window's current state. The user chooses the file name for everything but a screenshot.
class Saver {
public:
    Saver(Editor& editor, Documents& documents, const Viewport& viewport)
        : editor_(editor), documents_(documents), viewport_(viewport) {}

    /// Overwrites the file that this window last saved the scene to, unless it has changed since. Otherwise
    /// it asks for a name. This and the next two functions throw InputError.
    void saveScene();
    void saveSceneAs();
    void savePreset(std::string_view name);
    void savePlaylist(Playlist& playlist);
    void saveSnapshot();
    /// Throws if the file cannot be written.
    void saveScreenshot(const Picture& picture);

private:
    void writeScene(const Path& path, const SharedSource& source, const Scene& scene);
    void askToSaveScene(const Path& suggestion);
    void writePresentScene(const Path& path);

    Editor& editor_;
    Documents& documents_;
    const Viewport& viewport_;
    EditWatcher savedScene_;
};

}  // namespace murmur
