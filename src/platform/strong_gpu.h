#pragma once

#include <functional>

namespace murmur::platform {

/// Calls `open` while requesting a hybrid laptop's discrete GPU, unless the user has chosen a GPU. If that
/// fails, it retries without the request on systems that allow this.
bool openOnStrongGpu(const std::function<bool()>& open);

}  // namespace murmur::platform
