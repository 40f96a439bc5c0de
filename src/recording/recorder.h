#pragma once

#include "base/output_file.h"
#include "base/stopwatch.h"
#include "recording/command_log.h"

namespace murmur {

/// Writes a recording as it happens, to PATH.part until finish().
class Recorder {
public:
    /// If the steps may not replay exactly, a notice goes to the simulation's context.
    Recorder(const OutputPath& path, Simulation& simulation);

    /// Call these after the simulation has applied the command or taken the step.
    void noteCommand(const Command& command) { log_.noteCommand(command); }
    void noteStep();
    /// Writes pending entries if they have waited long enough, which limits what a killed process loses.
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
