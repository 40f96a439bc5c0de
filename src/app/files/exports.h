#pragma once

#include "app/editor/stepper.h"
#include "app/files/documents.h"
#include "jobs/trail_history.h"
#include "render/picture_job.h"

namespace murmur {

/// Produces the window's slow outputs. Pictures, videos and data files advance a little in each frame,
/// working from a copy of the run or from its recording.
class Exports {
public:
    Exports(Editor& editor, Documents& documents, Stepper& stepper, const TrailHistory& trailHistory,
            device::ShaderLibrary& shaders)
        : editor_(editor),
          documents_(documents),
          stepper_(stepper),
          trailHistory_(trailHistory),
          shaders_(shaders) {}

    /// Saves a picture, replaying the trails at this size so that they are sharp.
    void savePicture(int width, int height);
    void toggleRecording(bool asksForName);
    /// These two cover the next `seconds` of the run, or all of recording() if `seconds` is empty.
    /// The name that the user then chooses decides the format, and `extension` is only offered.
    void startFilm(const std::string& extension, PicturePlan plan, std::optional<double> seconds);
    void startExport(const std::string& extension, std::array<int, 2> size, std::optional<double> seconds);
    /// Exports the present step's cells, as .npy or .png.
    void saveCells(const std::string& extension);
    void advance();
    /// Ends the job, and closes its file with what has been written so far.
    void stopJob();

    [[nodiscard]] const Job* job() const { return job_.get(); }
    [[nodiscard]] double secondsLeft() const;
    /// Returns the last recording made in this window, or else the open one, or else null.
    [[nodiscard]] const Source* recording() const;

private:
    JobSetup beginJob(const Path& path, const Source& source, std::uint64_t steps);
    void startJob(const Path& path, std::optional<double> seconds,
                  const std::function<std::unique_ptr<Job>(JobSetup)>& make);

    Editor& editor_;
    Documents& documents_;
    Stepper& stepper_;
    const TrailHistory& trailHistory_;
    device::ShaderLibrary& shaders_;
    std::optional<Source> recorded_;
    std::unique_ptr<Job> job_;
    Path jobPath_;
    Stopwatch sinceJobStart_;
};

}  // namespace murmur
