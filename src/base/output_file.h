#pragma once

#include "base/messages.h"
#include "base/output_guard.h"
#include "platform/non_copyable.h"

namespace murmur {

/// Describes how a run ended, for closing its files.
struct Closing {
    bool early = false;  ///< The run stopped early, so its output takes a new name and older files are kept.
    Notify notify = ignoreNotice;
};

/// Writes to a temporary "part" file beside the target, which commit() renames, so that a failure never
/// damages an older file. A failure throws RunError, as does every call after it.
class OutputFile : NonCopyable {
public:
    /// Writes to a hidden part file, which is removed unless it is committed.
    explicit OutputFile(const OutputPath& target);
    /// Writes to `part`, which must not exist yet and stays behind if the file is never committed.
    OutputFile(const OutputPath& target, Path part);
    ~OutputFile();

    void write(std::string_view bytes);
    /// Replaces the first bytes, for a header that is known only at the end.
    void rewriteStart(std::string_view bytes);
    /// Flushes to the operating system, so that the data survives if the process is killed.
    void flush();
    void commit(const Closing& closing = {});

    /// Returns the file that holds the data until commit(). Another program may write to it instead.
    [[nodiscard]] const Path& part() const { return part_; }

private:
    void open();
    void abandon();
    [[noreturn]] void keepBeside(const Path& target, const std::error_code& cause);
    [[noreturn]] void fail();

    Path target_;
    Path part_;
    platform::File file_;
    platform::File lock_;  ///< Tells other runs that the hidden part has not been abandoned.
    bool willReplace_ = false;
    bool keepPart_ = false;
    int error_ = 0;
};

/// Holds data on the disk, beside an output, until its turn comes to be written there.
class Spool {
public:
    explicit Spool(const OutputPath& target) : file_(target) {}

    /// All writing comes before any reading. These throw RunError.
    void write(std::string_view bytes) { file_.write(bytes); }
    /// Returns the next bytes, which are fewer than asked for only at the end.
    std::string read(std::size_t bytes);

private:
    OutputFile file_;
    platform::File reader_;
};

/// The numbered files of a run. If an older sequence exists, the new files wait in a hidden folder until
/// commit(), so the older one stays intact. For a path that is not a sequence, this does nothing.
class OutputSequence : NonCopyable {
public:
    OutputSequence(OutputPath path, std::uint64_t firstNumber);
    ~OutputSequence();

    /// Returns the path at which to write the next file.
    OutputPath next();
    /// Moves the new files into place, and reports any older ones that they did not replace.
    void commit(const Closing& closing);

    [[nodiscard]] const OutputPath& path() const { return path_; }

private:
    void moveFrames(const std::function<Path(const Path&)>& targetOf);

    OutputPath path_;
    std::uint64_t first_;
    std::uint64_t end_;
    std::vector<Path> older_;
    Path folder_;  ///< The hidden folder; empty unless there is an older sequence.
    platform::File lock_;
};

/// Reports the hidden part files that killed runs have left beside these outputs or in the working folder.
void noticeAbandonedParts(const OutputGuard& guard, const Notify& notify);

void writeFile(const OutputPath& path, std::string_view bytes, const Closing& closing = {});

}  // namespace murmur
