#include "render/trails/stroke_pages.h"

#include "device/batches.h"
#include "render/draw_programs.h"

namespace murmur {
namespace {

/// Steps share a batch while their fades differ by less than a level of colour.
constexpr double kSameFade = 1.0 / 256;
/// Each batch is a draw, and a tracked width or opacity makes one for every step.
constexpr std::size_t kMaxBatchesInPage = 4096;
/// In the units of device::kMaxWork.
constexpr double kWorkForRecord = 32;

}  // namespace

void StrokePages::dropOldest() {
    spare_ = std::move(pages_.front().texels);
    pages_.pop_front();
}

void StrokePages::fadeBy(double amount, double lifetime) {
    fade_ += amount;
    goneBelow_ = std::max(goneBelow_, fade_ - lifetime);
    while (pages_.size() > 1 && isGone(pages_.front().batches.back())) dropOldest();
}

StrokePages::Page& StrokePages::pageWithRoom(const Dropping& dropping) {
    if (!pages_.empty() && pages_.back().used() < kStrokesInPage &&
        pages_.back().batches.size() < kMaxBatchesInPage)
        return pages_.back();
    if (pages_.size() == maxPages_) {
        dropping(pages_.front().start + pages_.front().used());
        dropOldest();
    }
    Target texels = std::exchange(spare_, {});
    texels.require({2 * STROKES_IN_ROW, kStrokesInPage / STROKES_IN_ROW, device::Format::Rgba32Uint});
    pages_.push_back({std::move(texels), end_});
    return pages_.back();
}

void StrokePages::add(int count, double width, double opacity, const Fill& fill, const Dropping& dropping) {
    for (int done = 0; done < count;) {
        Page& page = pageWithRoom(dropping);
        const int first = page.used();
        const int some = std::min(count - done, kStrokesInPage - first);
        const Batch* last = page.batches.empty() ? nullptr : &page.batches.back();
        if (last == nullptr || last->width != width || last->opacity != opacity ||
            fade_ - last->fade >= kSameFade)
            page.batches.push_back({first, 0, width, opacity, fade_});
        page.batches.back().count += some;
        end_ += some;

        page.texels.bind();
        const device::Program& program = fill(done);
        program.set("first", first);
        program.set("count", some);
        const int row = first / STROKES_IN_ROW;
        device::noteWork(kWorkForRecord * some);
        drawTriangles(
            {.scissor = {0, row, 2 * STROKES_IN_ROW, (first + some - 1) / STROKES_IN_ROW + 1 - row}});
        done += some;
    }
}

}  // namespace murmur
