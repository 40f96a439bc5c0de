#pragma once

#include "app/editor/stepper.h"
#include "app/files/documents.h"
#include "jobs/trail_history.h"
#include "render/picture_job.h"

namespace murmur {

/// Makes the window's outputs that take time. Pictures, films and data are made a little in each frame, from
/// a copy of the run or from its recording.
class Exports {
public:
    Exports(Editor& editor, Documents& documents, Stepper& stepper, const TrailHistory& trailHistory,
            gl::ShaderLibrary& shaders)
        : editor_(editor),
          documents_(documents),
          stepper_(stepper),
          trailHistory_(trailHistory),
          shaders_(shaders) {}

    /// Trails are replayed at this size, so that they are sharp.
    void savePicture(int width, int height);
    void toggleRecording(bool asksForName);
    /// These two cover the next `seconds`, or recording() if that is not given.
    void startFilm(const std::string& extension, int width, int height, std::optional<double> seconds);
    void startExport(const std::string& extension, std::optional<double> seconds);
    void advance();
    /// Closes the job's file where it stands.
    void stopJob();

    [[nodiscard]] const Job* job() const { return job_.get(); }
    [[nodiscard]] double secondsLeft() const;
    /// The last recording that was made here, or else the one that is open. It is null if there is neither.
    [[nodiscard]] const Source* recording() const;

private:
    JobSetup beginJob(const Path& path, const Source& source, std::uint64_t steps);
    void startJob(const Path& path, std::optional<double> seconds,
                  const std::function<std::unique_ptr<Job>(JobSetup)>& make);

    Editor& editor_;
    Documents& documents_;
    Stepper& stepper_;
    const TrailHistory& trailHistory_;
    gl::ShaderLibrary& shaders_;
    std::optional<Source> recorded_;
    std::unique_ptr<Job> job_;
    Path jobPath_;
    Stopwatch sinceJobStart_;
};

}  // namespace murmur
