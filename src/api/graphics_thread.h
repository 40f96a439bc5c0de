#pragma once

#include <tbb/concurrent_queue.h>

#include <functional>
#include <future>
#include <thread>

#include "device/opengl/headless_context.h"
#include "platform/process.h"

namespace murmur {

/// The thread on which the library uses OpenGL, so that the caller's own context is never touched. All flocks
/// share it, because the loaded OpenGL functions are global.
class GraphicsThread {
public:
    /// Returns the running thread, or starts one.
    static std::shared_ptr<GraphicsThread> shared();

    /// Waits for the work, and throws what it throws.
    void run(const std::function<void()>& work);
    /// Call this from inside run(). Throws RunError if there is no driver.
    void openContext();

private:
    using Task = std::packaged_task<void()>;

    GraphicsThread() = default;
    ~GraphicsThread();
    void serve();

    platform::ProcessMark process_;
    std::optional<device::HeadlessContext> context_;
    tbb::concurrent_bounded_queue<Task> tasks_;  ///< An empty task ends the thread.
    std::thread thread_{&GraphicsThread::serve, this};
};

}  // namespace murmur
