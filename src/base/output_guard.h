#pragma once

#include <vector>

#include "base/numbered_path.h"

namespace murmur {

/// A path that an OutputGuard has approved. No file can be written without one.
class OutputPath {
public:
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] bool isSequence() const { return frames_.has_value(); }
    /// Returns one file of a sequence, or this path itself if it is not a sequence.
    [[nodiscard]] OutputPath frame(std::uint64_t number) const {
        return frames_ ? OutputPath((*frames_)(number)) : *this;
    }

    /// Returns the files of a sequence that already exist.
    [[nodiscard]] std::vector<Path> existingFrames() const;

private:
    friend class OutputGuard;
    friend class OutputFile;
    friend class OutputSequence;
    explicit OutputPath(Path path) : path_(std::move(path)) {}

    Path path_;
    std::optional<NumberedPath> frames_;
    bool willReplace_ = false;  ///< The file is written elsewhere, and later moved over an older one.
};

/// Returns "STEM-NNN" plus `extension`, with the lowest number that is not in use.
Path unusedPath(const Path& stem, std::string_view extension);

/// Stops a run from overwriting its inputs or writing two outputs to one file, even through another name or a
/// link. Claiming can throw InputError, so claim every output before the run starts.
class OutputGuard {
public:
    /// An output may replace an input only if that input is an earlier output of the same kind.
    enum class Inputs { Keep, MayReplace };

    void protect(const Path& input) { inputs_.push_back(input); }
    void protectInputsOf(const OutputGuard& other) {
        inputs_.insert(inputs_.end(), other.inputs_.begin(), other.inputs_.end());
    }

    OutputPath claim(const Path& path, Inputs inputs = Inputs::Keep);
    /// The name must end in `extension`, so that a typo cannot replace a file of another kind.
    OutputPath claim(const Path& path, std::string_view extension, Inputs inputs = Inputs::Keep);
    /// Claims every file of a sequence such as "frame%04d.png", or a single file if there is no placeholder.
    OutputPath claimFrames(const Path& path);
    OutputPath claimUnused(const Path& stem, std::string_view extension) {
        return claim(unusedPath(stem, extension));
    }

    [[nodiscard]] const std::vector<OutputPath>& outputs() const { return outputs_; }

private:
    void requireFree(const Path& path, Inputs inputs) const;

    std::vector<Path> inputs_;
    std::vector<OutputPath> outputs_;
};

}  // namespace murmur
