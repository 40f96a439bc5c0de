#pragma once

#include <vector>

#include "app/editor/editor.h"
#include "app/files/file_request.h"
#include "app/files/opened_source.h"
#include "app/files/unsaved_edits.h"
#include "base/files.h"

namespace murmur {

/// Manages the window's files. It opens them, reloads them when they change on disk, remembers the recent
/// ones, and autosaves edits.
class Documents {
public:
    Documents(Editor& editor, const Viewport& viewport, ShowRunner& showRunner,
              device::ShaderLibrary& shaders);

    /// Call this once a frame.
    void advance();

    /// Opens a scene by name, or a file: a scene, a playlist, a rule, a .flock file, a heightmap, a start CSV
    /// or a mesh. This and restore() throw InputError.
    void open(const std::string& name, double blendSeconds = 0);
    void open(Source source, double blendSeconds = 0);
    void restore(const UnsavedEdits::Kept& kept, double blendSeconds = 0);
    void browseToOpen();
    /// Reads the file for a File key, and sets the key. Throws InputError.
    void attach(const Parameter& parameter, const Path& path);
    /// Call this after reading a key's file. It protects the file from outputs, and shows the key's notices.
    void noteRead(const Parameter& parameter, const Path& path);
    /// Writes the scene's rule to a new file, which is then reloaded whenever it is edited.
    void moveRuleToFile();

    /// Asks the user for a file name, and later passes it to `write`. The name ends in `extension`, unless
    /// the user types one of the `alternatives`.
    void askToSave(const char* title, const std::string& extension,
                   const std::function<void(const Path&)>& write, Names alternatives = {});
    /// Tells the user that a file has been written.
    void announce(const Path& saved);
    /// Call this after the scene has been written to `file`.
    void noteSaved(const Path& file, const Scene& saved);
    /// Call this before leaving the scene. Returns true if there were unsaved edits and they were autosaved.
    bool keepEdits();
    /// Runs work that uses the user's folder. A failure returns false, and only the first one is reported.
    bool attemptKeeping(const std::function<void()>& work);

    /// Returns a guard that protects every file that the window has read.
    [[nodiscard]] OutputGuard guard() const;
    [[nodiscard]] bool watchesRule() const { return opened_.watchesRule(); }
    /// Returns the error in an edited scene file, rule or shader, until it is fixed.
    [[nodiscard]] const std::string& editError() const {
        return opened_.error().empty() ? shaders_.lastError : opened_.error();
    }

    UnsavedEdits unsaved;
    std::vector<Path> recentFiles;
    /// The file browser opens when this is set, and clears it.
    std::optional<FileRequest> fileRequest;
    /// A browser sets this, to hand over each saved file. Such a file cannot be read or replaced later.
    std::function<void(const Path&)> download;
    /// This may change a scene that is being opened. A browser fits its count to the machine.
    std::function<void(Source&)> adapt = [](Source& /*source*/) {};

private:
    void openFile(const Path& path);
    void openPlaylist(const Path& path);
    void changeTo(const SharedSource& source, double blendSeconds);
    void noteRecent(const Path& file);
    void noteRemoteEdits();

    Editor& editor_;
    ShowRunner& showRunner_;
    device::ShaderLibrary& shaders_;
    OpenedSource opened_;
    Stopwatch sinceEditCheck_;
    bool keepingHasFailed_ = false;
};

/// Returns the files last opened or saved in any window, newest first, omitting those that no longer exist.
std::vector<Path> readRecentFiles();
/// Throws if the list cannot be written.
void addRecentFile(const Path& file);

}  // namespace murmur
