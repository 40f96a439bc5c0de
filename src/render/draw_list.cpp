#include "render/draw_list.h"

#include <bit>

#include "device/batches.h"
#include "device/dispatch.h"

namespace murmur {
namespace {

/// The work of one vertex, in the units of device::kMaxWork.
constexpr double kWorkForVertex = 8;
/// The command's five words are followed by the length of the list.
constexpr std::size_t kLengthOffset = 5 * sizeof(std::uint32_t);

int readLength(const DrawList& list) {
    int length = 0;
    device::Readback(list.command, kLengthOffset, sizeof length)
        .read(0, std::as_writable_bytes(std::span(&length, 1)));
    return std::clamp(length, 0, list.count);
}

}  // namespace

void DrawList::bind(const device::Program& program) const {
    order.bindTexture(kFirstUnit);
    (isCulled ? command : *census).bindTexture(kSecondUnit);
    program.set("drawOrder", kFirstUnit);
    program.set("drawCommand", kSecondUnit);
    program.set("isListed", isCulled ? 1 : 0);
}

void DrawLister::fill(DrawList& list, DrawList::Purpose purpose, const FlockBuffers& flock,
                      const Figure* figure) {
    list.purpose = purpose;
    list.count = static_cast<int>(flock.count);
    list.census = &flock.census;
    list.figure = figure;
    list.batch = plain ? 1 : batchOf(figure != nullptr ? figure->cornerCount : 3);
    list.isCulled = !plain && isReady() && programs_.tryComputing([&] { cull(list, flock); });
}

bool DrawLister::isReady() {
    if (!neverWaits || !programs_.computes()) return true;
    return std::min(
        {programs_.isReady(Drawing::Cull), programs_.isReady(Drawing::List), prefixSum_.isReady()});
}

void DrawLister::cull(DrawList& list, const FlockBuffers& flock) {
    const int words = (list.count + 31) / 32;
    const std::size_t wordBytes = device::PrefixSum::bytesFor(words + 1);
    for (device::Buffer* buffer : {&slotOfIndex_, &list.order})
        buffer->reserve(std::bit_ceil<std::size_t>(list.count) * sizeof(std::uint32_t), device::Texel::Uint);
    list.command.reserve(kLengthOffset + sizeof(std::uint32_t), device::Texel::Uint);
    marks_.reserve(wordBytes, device::Texel::Uint);
    markStarts_.reserve(wordBytes, device::Texel::Uint);
    marks_.clear(0, wordBytes);
    // The prefix sum leaves the counts at zero, so only a new buffer needs clearing.
    if (wordBytes > counts_.size()) {
        counts_ = device::Buffer(wordBytes, device::Texel::Uvec4);
        counts_.clear(0, wordBytes);
    }

    const device::Program& marking = programs_.use(Drawing::Cull);
    marking.set("speciesDrawn", list.figure != nullptr ? static_cast<int>(list.figure->species) : ~0);
    marking.set("keepsStorageOrder",
                keepsStorageOrder && list.purpose != DrawList::Purpose::AllByIndex ? 1 : 0);
    marking.set("purpose", static_cast<int>(list.purpose));
    slotOfIndex_.bindStorage(SLOT_OF_INDEX_BLOCK);
    marks_.bindStorage(MARKS_BLOCK);
    counts_.bindStorage(MARK_COUNTS_BLOCK);
    flock.dispatch("cull");

    prefixSum_.run(counts_, markStarts_, words + 1);

    const device::Program& listing = programs_.use(Drawing::List);
    listing.set("words", words);
    listing.set("batch", list.batch);
    listing.set("elementsEach", list.elementsEach());
    slotOfIndex_.bindTexture(SLOT_OF_INDEX_UNIT);
    marks_.bindTexture(MARKS_UNIT);
    markStarts_.bindTexture(MARK_STARTS_UNIT);
    list.order.bindStorage(ORDER_BLOCK);
    list.command.bindStorage(COMMAND_BLOCK);
    device::dispatch("list", words + 1);
}

void DrawLister::draw(const DrawList& list, const device::Program& program, double pixelsEach,
                      device::DrawCall state) {
    list.bind(program);
    program.set("batch", list.batch);
    if (list.figure != nullptr) state.indices = list.figure->elements.object();

    const double workEach = kWorkForVertex * list.elementsEach() + pixelsEach;
    if (list.isCulled && list.count * workEach <= device::kMaxWork) {
        program.set("firstIndex", 0);
        device::noteWork(list.count * workEach);
        state.command = list.command.object();
        return drawTriangles(state);
    }
    const auto drawSome = [&](std::size_t first, std::size_t count) {
        const auto boids = static_cast<int>(count);
        state.vertices = std::min(boids, list.batch) * list.elementsEach();
        state.instances = (boids + list.batch - 1) / list.batch;
        program.set("firstIndex", static_cast<int>(first));
        drawTriangles(state);
    };
    device::inBatches(list.isCulled ? readLength(list) : list.count, workEach, list.batch, drawSome);
}

}  // namespace murmur
