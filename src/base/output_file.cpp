#include "base/output_file.h"

#include <cerrno>
#include <cstring>
#include <random>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartPrefix = ".murmur-";
constexpr std::string_view kLockInFolder = ".lock";

Path hiddenPartIn(const Path& folder) {
    return folder / fmt::format("{}{:08x}.part", kPartPrefix, std::random_device()());
}

Path variantOf(const Path& path, std::string_view word, int number) {
    return path.parent_path() /
           fmt::format("{}-{}-{}{}", path.stem().string(), word, number, path.extension().string());
}

int firstUnusedVariant(const Path& path, std::string_view word) {
    int number = 1;
    for (std::error_code absent; fs::exists(variantOf(path, word, number), absent);) ++number;
    return number;
}

/// Returns the first of NAME-`word`-1, NAME-`word`-2 and so on that does not exist in the folder.
Path unusedVariant(const Path& folder, const Path& name, std::string_view word) {
    const Path path = folder / name.filename();
    return variantOf(path, word, firstUnusedVariant(path, word));
}

/// Describes a range of files as "a.png" or "a.png to c.png".
std::string spanOf(const Path& first, const Path& last) {
    return first == last ? first.string() : fmt::format("{} to {}", first.string(), last.string());
}

}  // namespace

OutputFile::OutputFile(const OutputPath& target)
    : target_(target.path()),
      part_(hiddenPartIn(folderOf(resolveSymlinks(target_)))),
      willReplace_(target.willReplace_) {
    open();
    lock_ = platform::lockFile(part_);
}

OutputFile::OutputFile(const OutputPath& target, Path part)
    : target_(target.path()), part_(std::move(part)), keepPart_(true) {
    open();
}

OutputFile::~OutputFile() {
    abandon();
}

void OutputFile::open() {
    file_ = platform::createNew(part_);
    if (!file_) fail();
}

void OutputFile::write(std::string_view bytes) {
    if (!file_) fail();
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::rewriteStart(std::string_view bytes) {
    // Unlike a long, fpos_t can hold any file position on every system.
    std::fpos_t end{};
    if (!file_ || std::fgetpos(file_.get(), &end) != 0 || std::fseek(file_.get(), 0, SEEK_SET) != 0) fail();
    write(bytes);
    if (std::fsetpos(file_.get(), &end) != 0) fail();
}

void OutputFile::flush() {
    if (!file_ || std::fflush(file_.get()) != 0) fail();
}

void OutputFile::commit(const Closing& closing) {
    flush();
    // Renaming onto a link would replace the link and leave the file it names as it was.
    const Path named = resolveSymlinks(target_);
    std::error_code absent;
    const bool givesWay = closing.early && fs::exists(named, absent);
    const Path target = givesWay ? unusedVariant(named.parent_path(), target_, "interrupted") : named;
    const fs::file_status older = fs::status(target, absent);
    // Before an older file is replaced, the new one must have reached the disk.
    if ((!absent || willReplace_) && !platform::writeThrough(file_.get())) fail();
    if (!absent) fs::permissions(part_, older.permissions(), absent);
    if (std::fclose(file_.release()) != 0) fail();
    lock_.reset();
    // The file is now complete, so keep it even if renaming fails.
    keepPart_ = true;
    if (const std::error_code refusal = platform::moveOver(part_, target)) keepBeside(target, refusal);
    if (givesWay) {
        closing.notify(fmt::format("{} is kept as it was; what was done so far is in {}", target_.string(),
                                   target.string()));
    }
}

/// Gives the new file another name, because Windows cannot replace a file that another program has open.
void OutputFile::keepBeside(const Path& target, const std::error_code& cause) {
    error_ = cause.default_error_condition().value();
    const Path beside = unusedVariant(target.parent_path(), target_, "new");
    const std::error_code refusal = platform::moveOver(part_, beside);
    throw RunError("cannot replace {}: {}. The new file is {}", target_.string(), cause.message(),
                   (refusal ? part_ : beside).string());
}

void OutputFile::abandon() {
    file_.reset();
    lock_.reset();
    if (std::error_code absent; !keepPart_) fs::remove(part_, absent);
}

void OutputFile::fail() {
    if (error_ == 0) error_ = errno;
    // On a full disk, this makes room for the run's other files.
    abandon();
    throw RunError("cannot write {}: {}", target_.string(), std::strerror(error_));
}

std::string Spool::read(std::size_t bytes) {
    if (!reader_) {
        file_.flush();
        reader_ = platform::openToRead(file_.part());
    }
    std::string data(bytes, '\0');
    if (reader_) data.resize(std::fread(data.data(), 1, bytes, reader_.get()));
    if (!reader_ || std::ferror(reader_.get()) != 0)
        throw RunError("cannot read {} back: {}", file_.part().string(), std::strerror(errno));
    return data;
}

OutputSequence::OutputSequence(OutputPath path, std::uint64_t firstNumber)
    : path_(std::move(path)), first_(firstNumber), end_(firstNumber), older_(path_.existingFrames()) {
    if (older_.empty()) return;
    folder_ = hiddenPartIn(folderOf(path_.path()));
    if (std::error_code error; !fs::create_directory(folder_, error))
        throw RunError("cannot write {}: {}", path_.path().string(), error.message());
    lock_ = platform::lockFile(folder_ / kLockInFolder);
}

OutputSequence::~OutputSequence() {
    if (folder_.empty()) return;
    lock_.reset();
    // Removing the folder fails, as intended, if it still holds frames that could not be moved.
    std::error_code kept;
    fs::remove(folder_ / kLockInFolder, kept);
    fs::remove(folder_, kept);
}

OutputPath OutputSequence::next() {
    OutputPath frame = path_.frame(end_++);
    if (folder_.empty()) return frame;
    frame.path_ = folder_ / frame.path_.filename();
    frame.willReplace_ = true;
    return frame;
}

void OutputSequence::moveFrames(const std::function<Path(const Path&)>& targetOf) {
    for (std::uint64_t number = first_; number < end_; ++number) {
        const Path name = path_.frame(number).path();
        if (const std::error_code refusal = platform::moveOver(folder_ / name.filename(), targetOf(name)))
            throw RunError("cannot replace {}: {}. The new frames from there on are in {}", name.string(),
                           refusal.message(), folder_.string());
    }
}

void OutputSequence::commit(const Closing& closing) {
    if (folder_.empty()) return;
    const auto nameOf = [&](std::uint64_t number) { return path_.frame(number).path(); };
    // Writing the last frame may have failed.
    if (std::error_code absent; end_ > first_ && !fs::exists(folder_ / nameOf(end_ - 1).filename(), absent))
        --end_;
    if (end_ == first_) return;
    if (closing.early) {
        const int take = firstUnusedVariant(nameOf(first_), "interrupted");
        const auto variant = [&](const Path& name) { return variantOf(name, "interrupted", take); };
        moveFrames(variant);
        return closing.notify(fmt::format("the older {} is kept as it was; what was done so far is in {}",
                                          path_.path().string(),
                                          spanOf(variant(nameOf(first_)), variant(nameOf(end_ - 1)))));
    }
    moveFrames(resolveSymlinks);
    // Sort by length first, so that f10 comes after f9.
    std::set<std::pair<std::size_t, Path>> left;
    for (const Path& name : older_) left.emplace(name.native().size(), name);
    for (std::uint64_t number = first_; number < end_; ++number)
        left.erase({nameOf(number).native().size(), nameOf(number)});
    if (left.empty()) return;
    closing.notify(fmt::format("{} left over from an older take, and no part of this one: {}",
                               counted(left.size(), "frame") + (left.size() == 1 ? " is" : " are"),
                               spanOf(left.begin()->second, left.rbegin()->second)));
}

void noticeAbandonedParts(const OutputGuard& guard, const Notify& notify) {
    std::error_code unreadable;
    std::set<Path> folders = {fs::current_path(unreadable)};
    for (const OutputPath& output : guard.outputs())
        folders.insert(fs::canonical(folderOf(resolveSymlinks(output.path())), unreadable));
    std::vector<std::string> parts;
    for (const Path& folder : folders) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
            const Path& part = entry.path();
            if (!part.filename().string().starts_with(kPartPrefix) || part.extension() != ".part") continue;
            const bool holdsFrames = entry.is_directory(unreadable);
            const std::uintmax_t bytes = holdsFrames ? 0 : entry.file_size(unreadable);
            if (unreadable || platform::isLocked(holdsFrames ? part / kLockInFolder : part)) continue;
            parts.push_back(fmt::format("{} ({})", printable(fs::proximate(part, unreadable).string(), 1000),
                                        holdsFrames ? "a folder of frames" : counted(bytes, "byte")));
        }
    }
    if (!parts.empty())
        notify("a run that was killed has left unfinished output, which can be deleted: " + joined(parts));
}

void writeFile(const OutputPath& path, std::string_view bytes, const Closing& closing) {
    OutputFile file(path);
    file.write(bytes);
    file.commit(closing);
}

}  // namespace murmur
