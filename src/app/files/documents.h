#pragma once

#include "app/editor/editor.h"
#include "app/files/file_request.h"
#include "app/files/opened_source.h"
#include "app/files/unsaved_edits.h"

namespace murmur {

/// The files that the window works with. It opens them, follows their edits on the disk, remembers the recent
/// ones, and keeps unsaved edits.
class Documents {
public:
    Documents(Editor& editor, const Viewport& viewport, ShowRunner& showRunner, gl::ShaderLibrary& shaders);

    /// Call once a frame.
    void advance();

    /// Opens a scene by name, or a file: a scene, a playlist, a rule, a .flock file, a heightmap, a start CSV
    /// or a mesh. These two throw InputError.
    void open(const std::string& name, double blendSeconds = 0);
    void restore(const UnsavedEdits::Kept& kept, double blendSeconds = 0);
    void browseToOpen();
    /// Reads the file for a File key, and sets it. Throws InputError.
    void attach(const Parameter& parameter, const Path& path);
    /// Call after a file has been read for that key. It keeps outputs off the file, and gives its notices.
    void noteRead(const Parameter& parameter, const Path& path);
    /// Writes the scene's rule to a new file, whose edits the flock then follows.
    void moveRuleToFile();

    /// Asks for a name to save under.
    void askToSave(const char* title, const std::string& extension,
                   const std::function<void(const Path&)>& write);
    /// Tells the user that a file has been written.
    void announce(const Path& saved);
    /// Call after the scene has been written to this file.
    void noteSaved(const Path& file, const Scene& saved);
    /// Call before the scene is left. Returns whether there were unsaved edits, and they were kept.
    bool keepEdits();
    /// This is for work in the user's folder, whose failure is told once and stops nothing.
    bool attemptKeeping(const std::function<void()>& work);

    /// It knows every file that the window has read.
    [[nodiscard]] OutputGuard guard() const;
    [[nodiscard]] bool watchesRule() const { return opened_.watchesRule(); }
    /// What is wrong with an edited scene file, rule or shader, until it is put right.
    [[nodiscard]] const std::string& editError() const {
        return opened_.error().empty() ? shaders_.lastError : opened_.error();
    }

    UnsavedEdits unsaved;
    std::vector<Path> recentFiles;
    /// The file browser takes this up.
    std::optional<FileRequest> fileRequest;

private:
    void openFile(const Path& path);
    void openPlaylist(const Path& path);
    void changeTo(const SharedSource& source, double blendSeconds);
    void noteRecent(const Path& file);
    void noteRemoteEdits();

    Editor& editor_;
    ShowRunner& showRunner_;
    gl::ShaderLibrary& shaders_;
    OpenedSource opened_;
    Stopwatch sinceLookForEdits_;
    bool keepingHasFailed_ = false;
};

}  // namespace murmur
