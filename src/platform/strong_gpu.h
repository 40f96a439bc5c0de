#pragma once

#include <functional>

namespace murmur::platform {

/// Runs `open` with a hybrid laptop's stronger GPU asked for, unless the user has made a choice. Where the
/// request can be withdrawn, a failure gets a second try without it.
bool openOnStrongGpu(const std::function<bool()>& open);

}  // namespace murmur::platform
