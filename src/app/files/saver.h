#pragma once

#include "app/files/documents.h"

namespace murmur {

/// Saves the window's work as it stands. All but the screenshot go under a name that the user chooses.
class Saver {
public:
    Saver(Editor& editor, Documents& documents, const Viewport& viewport)
        : editor_(editor), documents_(documents), viewport_(viewport) {}

    /// It writes over the file that this window last saved the scene to, if nothing else has written that
    /// since. Otherwise it asks. These three throw InputError.
    void saveScene();
    void saveSceneAs();
    void savePreset(std::string_view name);
    void savePlaylist(Playlist& playlist);
    void saveSnapshot();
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
