#pragma once

#include <vector>

#include "base/numbered_path.h"

namespace murmur {

/// A path that an OutputGuard has passed. No file can be written without one.
class OutputPath {
public:
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] bool isSequence() const { return frames_.has_value(); }
    /// One file of a sequence; or else this path itself.
    [[nodiscard]] OutputPath frame(std::uint64_t number) const {
        return frames_ ? OutputPath((*frames_)(number)) : *this;
    }

    /// The files of a sequence that are there already.
    [[nodiscard]] std::vector<Path> existingFrames() const;

private:
    friend class OutputGuard;
    friend class OutputFile;
    friend class OutputSequence;
    explicit OutputPath(Path path) : path_(std::move(path)) {}

    Path path_;
    std::optional<NumberedPath> frames_;
    bool willReplace_ = false;  ///< It is written aside, and is later moved over an older file.
};

/// `stem` and `extension`, with the first number between them that makes the name a new one.
Path unusedPath(const Path& stem, std::string_view extension);

/// Keeps a run from writing over its inputs, or writing two outputs to one file, by any name or link. A
/// claim throws InputError, so claim every output before the run starts.
class OutputGuard {
public:
    /// Whether an output may replace an input. It may if the input is an earlier output of the same kind.
    enum class Inputs { Keep, MayReplace };

    void protect(const Path& input) { inputs_.push_back(input); }
    void protectInputsOf(const OutputGuard& other) {
        inputs_.insert(inputs_.end(), other.inputs_.begin(), other.inputs_.end());
    }

    OutputPath claim(const Path& path, Inputs inputs = Inputs::Keep);
    /// The name must end in `extension`: a slip must not replace a file of another kind.
    OutputPath claim(const Path& path, std::string_view extension, Inputs inputs = Inputs::Keep);
    /// Every file of a sequence such as "frame%04d.png"; or else the one file.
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
