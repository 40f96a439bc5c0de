#include <strings.h>

#include "platform/file_system.h"

namespace murmur::platform {

bool isSameName(const Path& first, const Path& second) {
    // A disk is usually formatted to ignore case.
    return strcasecmp(first.c_str(), second.c_str()) == 0;
}

}  // namespace murmur::platform
