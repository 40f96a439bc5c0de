#include "gl/prefix_sum.h"

namespace murmur::gl {
namespace {

/// This must match shaders/search/scan.glsl.
constexpr std::size_t kBlockLength = std::size_t{kGroupSize} * 32;

std::size_t blocksFor(std::size_t length) {
    return (length + kBlockLength - 1) / kBlockLength;
}

}  // namespace

std::vector<ProgramRecipe> PrefixSum::recipes() {
    return {{{"search/scan_reduce.comp"}, "#version 430\n"}, {{"search/scan_spread.comp"}, "#version 430\n"}};
}

PrefixSum::PrefixSum(ShaderLibrary& library) : reduce_(library, recipes()[0]), scan_(library, recipes()[1]) {}

std::size_t PrefixSum::bytesFor(std::size_t length) {
    return blocksFor(length) * kBlockLength * sizeof(GLuint);
}

std::array<GLuint, 2> PrefixSum::groupsFor(std::size_t length) {
    const auto blocks = static_cast<GLuint>(blocksFor(length));
    // The reduce pass skips the last block, whose total is never needed.
    return {blocks - 1, blocks};
}

void PrefixSum::run(const Buffer& counts, const Buffer& sums, std::size_t length,
                    std::span<const IndirectDispatch> dispatches) {
    const auto start = [&](const char* label, int pass) {
        if (!dispatches.empty()) return dispatch(label, dispatches[pass]);
        dispatch(label, std::size_t{groupsFor(length)[pass]} * kGroupSize);
    };
    const std::size_t blocks = blocksFor(length);
    blockTotals_.reserve(blocks * sizeof(GLuint), GL_R32UI);
    counts.bindTexture(SCANNED_UNIT);
    blockTotals_.bindTexture(SCAN_TOTALS_UNIT);
    if (blocks > 1) {
        blockTotals_.bindStorage(SCAN_BLOCK);
        reduce_.use();
        start("scan: reduce", 0);
    }
    sums.bindStorage(SCAN_BLOCK);
    scan_.use();
    start("scan: spread", 1);
}

}  // namespace murmur::gl
