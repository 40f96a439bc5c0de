#include "platform/file_system.h"

namespace murmur::platform {

bool isSameName(const Path& first, const Path& second) {
    return first == second;
}

}  // namespace murmur::platform
