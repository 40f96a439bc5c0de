#pragma once

#include "base/messages.h"
#include "base/output_guard.h"

namespace murmur {

/// How a run came to close its files.
struct Closing {
    bool early = false;  ///< Part of a run is no replacement for an older file, so it gets another name.
    Notify notify = ignoreNotice;
};

/// A file written beside its target and renamed by commit(), so that a failure never damages an older
/// one. A failure throws RunError, as does every call after it.
class OutputFile {
public:
    /// Removes what it wrote unless committed.
    explicit OutputFile(const OutputPath& target);
    /// Writes to `part`, which must not exist yet and stays behind if the file is never committed.
    OutputFile(const OutputPath& target, Path part);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// Replaces the first bytes, for a header that is known only at the end.
    void rewriteStart(std::string_view bytes);
    /// Hands everything so far to the system, where it survives a kill.
    void flush();
    void commit(const Closing& closing = {});

    /// Where the bytes are until commit(). Another program may write there instead.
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

/// The numbered files of a run. If an older take is there, it stays whole until this one is: the new files
/// wait in a hidden folder until commit(). For a path that is no sequence, this does nothing.
class OutputSequence {
public:
    OutputSequence(OutputPath path, std::uint64_t firstNumber);
    ~OutputSequence();
    OutputSequence(const OutputSequence&) = delete;
    OutputSequence& operator=(const OutputSequence&) = delete;

    /// Where to write the next file.
    OutputPath next();
    /// It names the files of the older take that this one has not replaced.
    void commit(const Closing& closing);

    [[nodiscard]] const OutputPath& path() const { return path_; }

private:
    void moveFrames(const std::function<Path(const Path&)>& targetOf);

    OutputPath path_;
    std::uint64_t first_;
    std::uint64_t end_;
    std::vector<Path> older_;
    Path folder_;  ///< Empty unless there is an older take.
    platform::File lock_;
};

/// Names the hidden parts that killed runs have left beside these outputs, or in the working folder.
void noticeAbandonedParts(const OutputGuard& guard, const Notify& notify);

void writeFile(const OutputPath& path, std::string_view bytes, const Closing& closing = {});

}  // namespace murmur
