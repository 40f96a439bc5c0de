#include "base/error.h"
#include "export/video.h"
#include "platform/imports.h"

namespace murmur {
namespace page {

// web/src/page/film.ts is the other side. It encodes between the page's frames, and downloads the file
// itself.
MURMUR_IMPORT("page", "beginFilm")
void beginFilm(const char* name, int width, int height, double framesPerSecond);
/// Adds a sound to the film that has just begun. The numbers are those of a Soundtrack.
MURMUR_IMPORT("page", "addFilmSound") void addFilmSound(const char* file, double start, double dissolve);
/// Takes rows of 8-bit RGB. Returns false if the encoder has failed, which the page reports.
MURMUR_IMPORT("page", "addFilmFrame") bool addFilmFrame(const std::uint8_t* pixels);
MURMUR_IMPORT("page", "endFilm") void endFilm(bool keeps);

}  // namespace page

namespace {

class PageVideo final : public VideoFile {
public:
    explicit PageVideo(std::string name) : name_(std::move(name)) {}
    ~PageVideo() override { page::endFilm(isCommitted_); }

    void add(const Picture& frame) override {
        if (!page::addFilmFrame(frame.pixels.data())) throw RunError("{} could not be encoded", name_);
    }
    void commit(const Closing& /*closing*/) override { isCommitted_ = true; }

private:
    std::string name_;
    bool isCommitted_ = false;
};

}  // namespace

std::unique_ptr<VideoFile> VideoFile::create(const OutputPath& path, int width, int height,
                                             PixelFormat format, double framesPerSecond,
                                             const Soundtrack& sound) {
    if (format != PixelFormat{}) throw InputError("a film made in a browser has 8 bits and no alpha");
    const std::string name = path.path().filename().string();
    page::beginFilm(name.c_str(), width, height, framesPerSecond);
    for (const Path& file : sound.files) page::addFilmSound(file.c_str(), sound.start, sound.dissolve);
    return std::make_unique<PageVideo>(name);
}

}  // namespace murmur
