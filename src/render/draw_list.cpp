#include "render/draw_list.h"

#include <bit>

#include "gl/batches.h"
#include "gl/dispatch.h"

namespace murmur {
namespace {

/// The work of one vertex, in the units of gl::kMaxWork.
constexpr double kWorkForVertex = 8;
/// The command's five words are followed by the length of the list.
constexpr std::size_t kLengthOffset = 5 * sizeof(GLuint);

}  // namespace

DrawList::DrawList(DrawPrograms& programs)
    : programs_(programs),
      prefixSum_(programs.library()),
      command_(kLengthOffset + sizeof(GLuint), GL_R32UI) {}

gl::Program& DrawList::prepare(Purpose purpose, std::uint32_t count, const Figure* figure) {
    constexpr std::array kDrawings = {Drawing::Sprite, Drawing::Mesh, Drawing::Stroke, Drawing::Stroke};
    count_ = static_cast<int>(count);
    figure_ = figure;
    batch_ = plain ? 1 : batchOf(verticesEach());
    listed_ = !plain && programs_.tryComputing([&] { build(purpose); });
    gl::Program& program = programs_.use(kDrawings[static_cast<int>(purpose)]);
    order_.bindTexture(kFirstUnit);
    command_.bindTexture(kSecondUnit);
    program.set("drawOrder", kFirstUnit);
    program.set("drawCommand", kSecondUnit);
    program.set("batch", batch_);
    program.set("unlistedCount", listed_ ? -1 : count_);
    return program;
}

void DrawList::build(Purpose purpose) {
    const int words = (count_ + 31) / 32;
    const std::size_t wordBytes = gl::PrefixSum::bytesFor(words + 1);
    for (gl::Buffer* buffer : {&slotOfIndex_, &order_})
        buffer->reserve(std::bit_ceil<std::size_t>(count_) * sizeof(GLuint), GL_R32UI);
    marks_.reserve(wordBytes, GL_R32UI);
    counts_.reserve(wordBytes, GL_RGBA32UI);
    markStarts_.reserve(wordBytes, GL_R32UI);
    marks_.clear(0, wordBytes);
    counts_.clear(0, wordBytes);

    const gl::Program& cull = programs_.use(Drawing::Cull);
    cull.set("count", count_);
    cull.set("speciesDrawn", figure_ != nullptr ? static_cast<int>(figure_->species) : ~0);
    cull.set("purpose", static_cast<int>(purpose));
    slotOfIndex_.bindStorage(SLOT_OF_INDEX_BLOCK);
    marks_.bindStorage(MARKS_BLOCK);
    counts_.bindStorage(MARK_COUNTS_BLOCK);
    gl::dispatch("cull", count_);

    prefixSum_.run(counts_, markStarts_, words + 1);

    const gl::Program& list = programs_.use(Drawing::List);
    list.set("words", words);
    list.set("batch", batch_);
    list.set("elementsEach", elementsEach());
    slotOfIndex_.bindTexture(SLOT_OF_INDEX_UNIT);
    marks_.bindTexture(MARKS_UNIT);
    markStarts_.bindTexture(MARK_STARTS_UNIT);
    order_.bindStorage(ORDER_BLOCK);
    command_.bindStorage(COMMAND_BLOCK);
    gl::dispatch("list", words + 1);
}

int DrawList::readLength() {
    int length = 0;
    length_.copy(command_, kLengthOffset, sizeof length);
    length_.read(0, std::as_writable_bytes(std::span(&length, 1)));
    return std::clamp(length, 0, count_);
}

void DrawList::draw(const gl::Program& program, double pixelsEach) {
    const double workEach = kWorkForVertex * elementsEach() + pixelsEach;
    if (figure_ != nullptr) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, figure_->elements.name());
    if (listed_ && count_ * workEach <= gl::kMaxWork) {
        program.set("firstIndex", 0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_.name());
        gl::noteWork(count_ * workEach);
        if (figure_ != nullptr) return glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
        return glDrawArraysIndirect(GL_TRIANGLES, nullptr);
    }
    gl::inBatches(listed_ ? readLength() : count_, workEach, batch_,
                  [&](std::size_t first, std::size_t count) {
                      const auto boids = static_cast<int>(count);
                      program.set("firstIndex", static_cast<int>(first));
                      const int elements = std::min(boids, batch_) * elementsEach();
                      const int instances = (boids + batch_ - 1) / batch_;
                      if (figure_ == nullptr)
                          return glDrawArraysInstanced(GL_TRIANGLES, 0, elements, instances);
                      glDrawElementsInstanced(GL_TRIANGLES, elements, GL_UNSIGNED_INT, nullptr, instances);
                  });
}

}  // namespace murmur
