#pragma once

#include "app/app.h"
#include "app/editor/stepper.h"
#include "app/files/documents.h"
#include "jobs/trail_history.h"

namespace murmur {

/// Owns the state behind the window's panels. Each panel is given only the parts that it needs.
struct Studio {
    Studio(const Source& source, const AppOptions& options);

    /// Runs the steps that are due after `seconds`, and updates the camera. Throws device::ContextLost while
    /// the device is lost, which in a browser passes.
    void advance(double seconds);

    MessageLog messages;
    device::ShaderLibrary shaders;
    BackendChooser backends;
    Session session;
    Viewport viewport;
    TrailHistory trailHistory;
    ShowRunner showRunner;
    Editor editor;
    Stepper stepper;
    Documents documents;
};

}  // namespace murmur
