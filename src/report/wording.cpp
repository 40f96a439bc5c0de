#include "report/wording.h"

#include <cmath>
#include <new>

#include "base/text.h"

namespace murmur {
namespace {

std::string withHint(const Error& error) {
    const auto hinted = [&](const char* hint) { return fmt::format("{}; {}", error.what(), hint); };
    switch (error.cause) {
        case Cause::BeyondDevice:
            return hinted("--backend cpu has no such limit");
        case Cause::GpuUnusable:
            return hinted("--backend cpu gives the true flock without it");
        case Cause::NothingDrawn:
            return hinted("murmur info checks it, and lists any others for --device");
        case Cause::NoSuchDevice:
            return hinted("murmur info lists them");
        case Cause::NoDisplay:
            return hinted("without a display, try: murmur render valleys --steps 600 --out valleys.png");
        case Cause::NoWindowDriver:
            return hinted("drawing needs a driver with OpenGL 3.3, and murmur run --backend cpu needs none");
        case Cause::AddressUnusable:
            return hinted("try another --port or --bind");
        case Cause::DimensionsChange:
            return hinted("stop before that with --steps");
        case Cause::Other:
        case Cause::UnknownName:
            break;
    }
    return error.what();
}

}  // namespace

std::string messageOf(const std::exception& error) {
    if (const auto* known = dynamic_cast<const Error*>(&error)) return withHint(*known);
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
        return "out of memory; try fewer boids or a smaller picture";
    return error.what();
}

Overrides overridesByFlags() {
    return {{}, {}, {}, false, {"--set", "--seed", "--count"}};
}

Names backendChoices() {
    return {"auto", "gpu", "cpu", "reference"};
}

std::uint64_t wholeNumber(std::string_view text, std::uint64_t low, std::uint64_t high) {
    const std::optional<double> number = parseNumber(text);
    if (!number || *number != std::floor(*number) || *number < static_cast<double>(low) ||
        *number > static_cast<double>(high)) {
        throw InputError("must be a whole number from {} to {}, not '{}'", low, withCommas(high),
                         printable(text));
    }
    return static_cast<std::uint64_t>(*number);
}

std::string oneOf(const Names& choices, std::string_view text) {
    std::string choice = lowercase(std::string(text));
    if (std::ranges::count(choices, choice) == 0)
        throw InputError("must be one of {}, not '{}'", joined(choices), printable(text));
    return choice;
}

std::uint64_t lengthOf(const Source& source) {
    if (source.recording) return source.recording->ticks;
    throw InputError("--steps is required, as in --steps 600; only a recording has an end of its own");
}

}  // namespace murmur
