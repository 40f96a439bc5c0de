#pragma once

// The limits on what a link may cost. docs/browser.md states them, so change it with them.

#include "scene/scene.h"

namespace murmur::web {

/// Throws InputError if the scene has so many parts that merely loading it would be slow. It need not be
/// valid.
void requireQuickToLoad(const Scene& scene);

/// Estimates the work of a valid scene, at its start and after its events and tracks. Returns a phrase for
/// each way in which it could stall the page, or throws InputError if it certainly would. Whatever costs no
/// more than in `trusted` passes.
Names concernsAbout(const Scene& scene, const Scene& trusted);

}  // namespace murmur::web
