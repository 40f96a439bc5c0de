#pragma once

#include "app/studio.h"
#include "io/picture.h"
#include "view/picture_job.h"

namespace murmur {

/// Saves the window's work under new names in the current folder. Films and exports are made a little
/// in each frame, from a copy of the run.
class Saver {
public:
    explicit Saver(Studio& studio) : studio_(studio) {}

    void saveScene();
    void saveSnapshot();
    void saveScreenshot(const Picture& picture);
    /// Trails are replayed at this size, so that they are sharp.
    void savePicture(int width, int height);
    void toggleRecording();

    /// Of recording() if `seconds` is not given; otherwise of that long from now.
    void startFilm(std::string_view extension, int width, int height, std::optional<double> seconds);
    void startExport(std::string_view extension, std::optional<double> seconds);
    void advance();
    /// Closes the job's file where it stands.
    void stopJob();

    [[nodiscard]] const Job* job() const { return job_.get(); }
    [[nodiscard]] double secondsLeft() const;
    /// The last one made here, or else the one that is open; null if there is neither.
    [[nodiscard]] const Source* recording() const;

private:
    [[nodiscard]] OutputPath newPath(std::string_view extension) const;
    JobSetup beginJob(std::string_view extension, const Source& source, std::uint64_t steps);
    template <class Write>
    void save(std::string_view extension, const Write& write);
    template <class Make>
    void start(std::string_view extension, std::optional<double> seconds, const Make& make);

    Studio& studio_;
    std::optional<Source> recorded_;
    std::unique_ptr<Job> job_;
    Path jobPath_;
    Stopwatch sinceJobStart_;
};

}  // namespace murmur
