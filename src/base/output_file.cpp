#include "base/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "base/error.h"

namespace murmur {

namespace fs = std::filesystem;

OutputFile::OutputFile(const OutputPath& target) : target_(target.path()) {
    part_ = folderOf(behindLinks(target_)) / fmt::format(".murmur-{:08x}.part", std::random_device()());
    open();
}

OutputFile::OutputFile(const OutputPath& target, Path part)
    : target_(target.path()), part_(std::move(part)), keepPart_(true) {
    open();
}

OutputFile::~OutputFile() {
    abandon();
}

void OutputFile::open() {
    file_ = std::fopen(part_.c_str(), "wbxe");
    if (file_ == nullptr) fail();
}

void OutputFile::write(std::string_view bytes) {
    if (file_ == nullptr) fail();
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::rewriteStart(std::string_view bytes) {
    if (file_ == nullptr || std::fseek(file_, 0, SEEK_SET) != 0) fail();
    write(bytes);
    if (std::fseek(file_, 0, SEEK_END) != 0) fail();
}

void OutputFile::flush() {
    if (file_ == nullptr || std::fflush(file_) != 0) fail();
}

void OutputFile::commit(const Closing& closing) {
    flush();
    // Renaming onto a link would replace the link and leave the file it names as it was.
    const Path named = behindLinks(target_);
    Path target = named;
    std::error_code absent;
    for (int number = 1; closing.early && fs::exists(target, absent); ++number) {
        target.replace_filename(fmt::format("{}-interrupted-{}{}", target_.stem().string(), number,
                                            target_.extension().string()));
    }
    if (const fs::file_status older = fs::status(target, absent); !absent) {
        // An older file is about to go, so the new one must be on the disk first.
        if (fsync(fileno(file_)) != 0 && errno != EINVAL) fail();
        fs::permissions(part_, older.permissions(), absent);
    }
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
    if (std::rename(part_.c_str(), target.c_str()) != 0) fail();
    keepPart_ = true;
    if (target != named) {
        closing.notify(fmt::format("{} is kept as it was; what was done so far is in {}", target_.string(),
                                   target.string()));
    }
}

void OutputFile::abandon() {
    if (file_ != nullptr) (void)std::fclose(std::exchange(file_, nullptr));
    if (!keepPart_) (void)std::remove(part_.c_str());
}

void OutputFile::fail() {
    if (error_ == 0) error_ = errno;
    // On a full disk, this makes room for the run's other files.
    abandon();
    throw RunError("cannot write {}: {}", target_.string(), std::strerror(error_));
}

void writeFile(const OutputPath& path, std::string_view bytes, const Closing& closing) {
    OutputFile file(path);
    file.write(bytes);
    file.commit(closing);
}

}  // namespace murmur
