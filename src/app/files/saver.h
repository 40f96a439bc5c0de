#pragma once

#include "app/studio.h"
#include "export/picture.h"
#include "render/picture_job.h"

namespace murmur {

/// Saves the window's work. Films and exports are made a little in each frame, from a copy of the run. All
/// but the screenshot and a recording by its key go under a name that the user chooses.
class Saver {
public:
    explicit Saver(Studio& studio) : studio_(studio) {}

    /// Over the file that this window last wrote it to, if nothing else has written that since; or else it
    /// asks.
    /// These three throw InputError.
    void saveScene();
    void saveSceneAs();
    void savePreset(std::string_view name);
    void savePlaylist();
    void saveSnapshot();
    void saveScreenshot(const Picture& picture);
    /// Trails are replayed at this size, so that they are sharp.
    void savePicture(int width, int height);
    void toggleRecording(bool asksForName);

    /// Of recording() if `seconds` is not given; otherwise of that long from now.
    void startFilm(const std::string& extension, int width, int height, std::optional<double> seconds);
    void startExport(const std::string& extension, std::optional<double> seconds);
    void advance();
    /// Closes the job's file where it stands.
    void stopJob();

    [[nodiscard]] const Job* job() const { return job_.get(); }
    [[nodiscard]] double secondsLeft() const;
    /// The last one made here, or else the one that is open; null if there is neither.
    [[nodiscard]] const Source* recording() const;

private:
    [[nodiscard]] Path newName(std::string_view extension) const;
    void ask(const char* title, const std::string& extension, const std::function<void(const Path&)>& write);
    void announce(const Path& saved);
    void writeScene(const Path& path, const SharedSource& source, const Scene& scene);
    void askToSaveScene(const Path& suggestion);
    void writePresentScene(const Path& path);
    JobSetup beginJob(const Path& path, const Source& source, std::uint64_t steps);
    void startJob(const Path& path, std::optional<double> seconds,
                  const std::function<std::unique_ptr<Job>(JobSetup)>& make);

    Studio& studio_;
    std::optional<Source> recorded_;
    EditWatcher savedScene_;
    std::unique_ptr<Job> job_;
    Path jobPath_;
    Stopwatch sinceJobStart_;
};

}  // namespace murmur
