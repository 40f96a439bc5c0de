#include "base/output_file.h"

#include <cerrno>
#include <cstring>
#include <random>

#include "base/error.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

/// The first of NAME-`word`-1, NAME-`word`-2 and so on that is not in the folder.
Path unusedVariant(const Path& folder, const Path& name, std::string_view word) {
    for (int number = 1;; ++number) {
        Path variant =
            folder / fmt::format("{}-{}-{}{}", name.stem().string(), word, number, name.extension().string());
        if (std::error_code absent; !fs::exists(variant, absent)) return variant;
    }
}

}  // namespace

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
    file_ = platform::createNew(part_);
    if (!file_) fail();
}

void OutputFile::write(std::string_view bytes) {
    if (!file_) fail();
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::rewriteStart(std::string_view bytes) {
    // Unlike a long, this holds any position on every system.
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
    const Path named = behindLinks(target_);
    std::error_code absent;
    const bool givesWay = closing.early && fs::exists(named, absent);
    const Path target = givesWay ? unusedVariant(named.parent_path(), target_, "interrupted") : named;
    if (const fs::file_status older = fs::status(target, absent); !absent) {
        // An older file is about to go, so the new one must be on the disk first.
        if (!platform::writeThrough(file_.get())) fail();
        fs::permissions(part_, older.permissions(), absent);
    }
    if (std::fclose(file_.release()) != 0) fail();
    // It is whole, so it stays whatever its name.
    keepPart_ = true;
    if (const std::error_code refusal = platform::moveOver(part_, target)) keepBeside(target, refusal);
    if (givesWay) {
        closing.notify(fmt::format("{} is kept as it was; what was done so far is in {}", target_.string(),
                                   target.string()));
    }
}

/// Windows does not replace a file that another program has open.
void OutputFile::keepBeside(const Path& target, const std::error_code& cause) {
    error_ = cause.default_error_condition().value();
    const Path beside = unusedVariant(target.parent_path(), target_, "new");
    const std::error_code refusal = platform::moveOver(part_, beside);
    throw RunError("cannot replace {}: {}. The new file is {}", target_.string(), cause.message(),
                   (refusal ? part_ : beside).string());
}

void OutputFile::abandon() {
    file_.reset();
    if (std::error_code absent; !keepPart_) fs::remove(part_, absent);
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
