#include "base/output_guard.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "base/output_file.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const Path& path, std::string_view why) {
    throw InputError("cannot write {}: {}", path.string(), why);
}

/// Neither file needs to exist yet.
bool isSameFile(const Path& first, const Path& second) {
    std::error_code absent;
    if (fs::equivalent(first, second, absent)) return true;
    const Path a = resolveSymlinks(first);
    const Path b = resolveSymlinks(second);
    return platform::isSameName(a.filename(), b.filename()) &&
           fs::equivalent(folderOf(a), folderOf(b), absent);
}

/// Returns the files of a sequence that already exist, plus the one that has `other`'s name, if any.
std::vector<Path> matchingFrames(const Path& sequence, const Path& other = {}) {
    const NumberedPath frames = NumberedPath::parse(sequence).value();
    std::vector<Path> found;
    const auto consider = [&](const Path& filename) {
        if (frames.gives(filename)) found.push_back(sequence.parent_path() / filename);
    };
    consider(resolveSymlinks(other).filename());
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(sequence), unreadable))
        consider(entry.path().filename());
    return found;
}

bool overlaps(const OutputPath& output, const Path& path) {
    if (!output.isSequence()) return isSameFile(output.path(), path);
    return std::ranges::any_of(matchingFrames(output.path(), path),
                               [&](const Path& frame) { return isSameFile(frame, path); });
}

void requireWritable(const OutputPath& output) {
    const Path& path = output.path();
    const Path folder = folderOf(resolveSymlinks(path));
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error == std::errc::filename_too_long || error == std::errc::too_many_symbolic_link_levels)
        refuse(path, error.message());
    if (fs::is_directory(status) || !path.has_filename()) refuse(path, "it is a folder; name a file");
    if (!platform::isAllowedName(path.filename())) refuse(path, "this system allows no file that name");
    if (fs::exists(status) && !fs::is_regular_file(status)) refuse(path, "it is not an ordinary file");
    if (!fs::is_directory(folder, error))
        refuse(path, fmt::format("the folder {} does not exist", folder.string()));
    if (fs::exists(status) && !platform::mayReplace(path)) refuse(path, std::strerror(errno));
    try {
        const OutputFile trial(output);
    } catch (const RunError& failure) {
        throw InputError("{}", failure.what());
    }
}

[[noreturn]] void refuseShared(const Path& path, const Path& other) {
    refuse(path, fmt::format("it is the same file as the output {}; give each its own", other.string()));
}

}  // namespace

std::vector<Path> OutputPath::existingFrames() const {
    return isSequence() ? matchingFrames(path_) : std::vector<Path>();
}

void OutputGuard::requireFree(const Path& path, Inputs inputs) const {
    for (const Path& input : inputs_) {
        if (inputs == Inputs::Keep && isSameFile(path, input))
            refuse(path, fmt::format("that would replace {}, an input of this run; choose another name",
                                     input.string()));
    }
    for (const OutputPath& output : outputs_) {
        if (overlaps(output, path)) refuseShared(path, output.path());
    }
}

OutputPath OutputGuard::claim(const Path& path, Inputs inputs) {
    requireFree(path, inputs);
    requireWritable(OutputPath(path));
    return outputs_.emplace_back(OutputPath(path));
}

OutputPath OutputGuard::claim(const Path& path, std::string_view extension, Inputs inputs) {
    if (extensionOf(path) != extension) refuse(path, fmt::format("the name must end in {}", extension));
    return claim(path, inputs);
}

OutputPath OutputGuard::claimFrames(const Path& path) {
    OutputPath sequence(path);
    sequence.frames_ = NumberedPath::parse(path);
    if (!sequence.isSequence()) return claim(path);
    for (const Path& frame : matchingFrames(path)) requireFree(frame, Inputs::Keep);
    for (const OutputPath& output : outputs_) {
        if (overlaps(sequence, output.path())) refuseShared(path, output.path());
    }
    requireWritable(sequence.frame(1));
    return outputs_.emplace_back(sequence);
}

Path unusedPath(const Path& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        const std::string name = fmt::format("{}-{:03}{}", stem.string(), number, extension);
        std::error_code unreadable;
        if (!fs::exists(name, unreadable) && !fs::exists(name + ".part", unreadable)) return name;
    }
}

}  // namespace murmur
