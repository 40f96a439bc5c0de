#pragma once

#include "base/error.h"

namespace murmur::cli {

/// Returns the error's message, followed by any flags that might work around it.
inline std::string withHint(const Error& error) {
    const auto hinted = [&](const char* hint) { return fmt::format("{}; {}", error.what(), hint); };
    switch (error.trouble) {
        case Trouble::BeyondDevice:
            return hinted("--backend cpu has no such limit");
        case Trouble::GpuUnusable:
            return hinted("--backend cpu gives the true flock without it");
        case Trouble::NothingDrawn:
            return hinted("murmur info checks it, and lists any others for --device");
        case Trouble::NoSuchDevice:
            return hinted("murmur info lists them");
        case Trouble::NoDisplay:
            return hinted("without a display, try: murmur render valleys --steps 600 --out valleys.png");
        case Trouble::NoWindowDriver:
            return hinted("drawing needs a driver with OpenGL 3.3, and murmur run --backend cpu needs none");
        case Trouble::AddressUnusable:
            return hinted("try another --port or --bind");
        case Trouble::DimensionsChange:
            return hinted("stop before that with --steps");
        case Trouble::Other:
        case Trouble::UnknownName:
            break;
    }
    return error.what();
}

}  // namespace murmur::cli
