#pragma once

#include <tbb/concurrent_queue.h>

#include <functional>
#include <future>
#include <thread>

#include "gl/headless_context.h"
#include "platform/process.h"

namespace murmur {

/// Where the library uses OpenGL. A context is current on one thread only, so the caller's own, of any
/// kind, is never touched. All flocks share one, because the loaded OpenGL functions are global.
class GraphicsThread {
public:
    /// The one that is running, or a new one.
    static std::shared_ptr<GraphicsThread> shared();

    /// Waits for the work, and throws what it throws.
    void run(const std::function<void()>& work);
    /// From run(). Throws RunError if there is no driver.
    void openContext();

private:
    using Task = std::packaged_task<void()>;

    GraphicsThread() = default;
    ~GraphicsThread();
    void serve();

    platform::ProcessMark process_;
    std::optional<gl::HeadlessContext> context_;
    tbb::concurrent_bounded_queue<Task> tasks_;  ///< An empty task ends the thread.
    std::thread thread_{&GraphicsThread::serve, this};
};

}  // namespace murmur
