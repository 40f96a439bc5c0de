#pragma once

#include "base/output_file.h"
#include "base/stopwatch.h"
#include "recording/command_log.h"

namespace murmur {

/// Writes a recording as it happens, to PATH.part until finish().
class Recorder {
public:
    /// The simulation's context hears if the steps may not replay.
    Recorder(const OutputPath& path, Simulation& simulation);

    /// Call these after the simulation has done the same.
    void noteCommand(const Command& command) { log_.noteCommand(command); }
    void noteStep();
    /// Writes what is waiting if it has waited long enough; a kill loses no more than that.
    void keepUp();
    /// If the flock cannot be read for a last hash, it still ends the file, and then throws.
    void finish();

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] std::uint64_t ticks() const { return log_.ticks(); }

private:
    void writeLog();

    Path path_;
    OutputFile file_;
    Simulation& simulation_;
    LogWriter log_;
    std::string caveat_;
    Stopwatch sinceWrite_;
};

}  // namespace murmur
