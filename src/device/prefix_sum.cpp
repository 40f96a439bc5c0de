#include "device/prefix_sum.h"

namespace murmur::device {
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
    return blocksFor(length) * kBlockLength * sizeof(std::uint32_t);
}

void PrefixSum::run(const Buffer& counts, const Buffer& sums, std::size_t length,
                    const std::optional<Extension>& extension) {
    const auto start = [&](const char* label, Program& program, std::size_t groups) {
        program.use();
        program.set("sureLength", static_cast<int>(length));
        dispatch(label, groups * kGroupSize);
    };
    const std::size_t blocks = blocksFor(extension ? extension->length : length);
    if (extension) extension->flag.bindTexture(FINDINGS_UNIT);
    blockTotals_.reserve(blocks * sizeof(std::uint32_t), Texel::Uint);
    counts.bindTexture(SCANNED_UNIT);
    counts.bindStorage(COUNTS_BLOCK);
    blockTotals_.bindTexture(SCAN_TOTALS_UNIT);
    blockTotals_.bindStorage(SCAN_BLOCK);
    // The last block's total is never needed.
    start("scan: reduce", reduce_, blocks - 1);
    sums.bindStorage(SCAN_BLOCK);
    start("scan: spread", scan_, blocks);
}

}  // namespace murmur::device
