#pragma once

#include "session/session.h"

namespace murmur {

/// A host's list of guests, or a guest's own link.
void showSharing(const Session& session);

}  // namespace murmur
