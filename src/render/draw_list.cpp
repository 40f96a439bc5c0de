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

void DrawLister::fill(DrawList& list, DrawList::Purpose purpose, std::uint32_t count, const Figure* figure) {
    list.purpose = purpose;
    list.count = static_cast<int>(count);
    list.figure = figure;
    list.batch = plain ? 1 : batchOf(figure != nullptr ? figure->cornerCount : 3);
    list.isCulled = !plain && programs_.tryComputing([&] { cull(list); });
}

void DrawLister::cull(DrawList& list) {
    const int words = (list.count + 31) / 32;
    const std::size_t wordBytes = gl::PrefixSum::bytesFor(words + 1);
    for (gl::Buffer* buffer : {&slotOfIndex_, &list.order})
        buffer->reserve(std::bit_ceil<std::size_t>(list.count) * sizeof(GLuint), GL_R32UI);
    list.command.reserve(kLengthOffset + sizeof(GLuint), GL_R32UI);
    marks_.reserve(wordBytes, GL_R32UI);
    counts_.reserve(wordBytes, GL_RGBA32UI);
    markStarts_.reserve(wordBytes, GL_R32UI);
    marks_.clear(0, wordBytes);
    counts_.clear(0, wordBytes);

    const gl::Program& marking = programs_.use(Drawing::Cull);
    marking.set("count", list.count);
    marking.set("speciesDrawn", list.figure != nullptr ? static_cast<int>(list.figure->species) : ~0);
    marking.set("keepsStorageOrder", keepsStorageOrder ? 1 : 0);
    marking.set("purpose", static_cast<int>(list.purpose));
    slotOfIndex_.bindStorage(SLOT_OF_INDEX_BLOCK);
    marks_.bindStorage(MARKS_BLOCK);
    counts_.bindStorage(MARK_COUNTS_BLOCK);
    gl::dispatch("cull", list.count);

    prefixSum_.run(counts_, markStarts_, words + 1);

    const gl::Program& listing = programs_.use(Drawing::List);
    listing.set("words", words);
    listing.set("batch", list.batch);
    listing.set("elementsEach", list.elementsEach());
    slotOfIndex_.bindTexture(SLOT_OF_INDEX_UNIT);
    marks_.bindTexture(MARKS_UNIT);
    markStarts_.bindTexture(MARK_STARTS_UNIT);
    list.order.bindStorage(ORDER_BLOCK);
    list.command.bindStorage(COMMAND_BLOCK);
    gl::dispatch("list", words + 1);
}

int DrawLister::readLength(const DrawList& list) {
    int length = 0;
    length_.copy(list.command, kLengthOffset, sizeof length);
    length_.read(0, std::as_writable_bytes(std::span(&length, 1)));
    return std::clamp(length, 0, list.count);
}

void DrawLister::draw(const DrawList& list, const gl::Program& program, double pixelsEach) {
    list.order.bindTexture(kFirstUnit);
    list.command.bindTexture(kSecondUnit);
    program.set("drawOrder", kFirstUnit);
    program.set("drawCommand", kSecondUnit);
    program.set("batch", list.batch);
    program.set("unlistedCount", list.isCulled ? -1 : list.count);
    const bool isIndexed = list.figure != nullptr;
    if (isIndexed) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, list.figure->elements.name());

    const double workEach = kWorkForVertex * list.elementsEach() + pixelsEach;
    if (list.isCulled && list.count * workEach <= gl::kMaxWork) {
        program.set("firstIndex", 0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, list.command.name());
        gl::noteWork(list.count * workEach);
        if (isIndexed) return glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
        return glDrawArraysIndirect(GL_TRIANGLES, nullptr);
    }
    const auto drawSome = [&](std::size_t first, std::size_t count) {
        const auto boids = static_cast<int>(count);
        const int elements = std::min(boids, list.batch) * list.elementsEach();
        const int instances = (boids + list.batch - 1) / list.batch;
        program.set("firstIndex", static_cast<int>(first));
        if (isIndexed)
            return glDrawElementsInstanced(GL_TRIANGLES, elements, GL_UNSIGNED_INT, nullptr, instances);
        glDrawArraysInstanced(GL_TRIANGLES, 0, elements, instances);
    };
    gl::inBatches(list.isCulled ? readLength(list) : list.count, workEach, list.batch, drawSome);
}

}  // namespace murmur
