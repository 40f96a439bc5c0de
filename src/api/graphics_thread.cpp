#include "api/graphics_thread.h"

#include "base/error.h"

namespace murmur {
namespace {

void refuseAfterFork(const platform::ProcessMark& mark) {
    if (!mark.isInherited()) return;
    throw RunError(
        "OpenGL cannot be used in a fork of a process that has used it; start the process afresh, as "
        "multiprocessing's \"spawn\" does")
        .about(Cause::GpuUnusable);
}

}  // namespace

std::shared_ptr<GraphicsThread> GraphicsThread::shared() {
    static std::mutex guard;
    static std::weak_ptr<GraphicsThread> running;
    const std::scoped_lock lock(guard);
    std::shared_ptr<GraphicsThread> found = running.lock();
    if (found && !found->process_.isInherited()) return found;
    found.reset(new GraphicsThread, [](GraphicsThread* thread) {
        if (!thread->process_.isInherited()) delete thread;
    });
    running = found;
    return found;
}

GraphicsThread::~GraphicsThread() {
    tasks_.push(Task());
    thread_.join();
}

void GraphicsThread::run(const std::function<void()>& work) {
    refuseAfterFork(process_);
    Task task(std::cref(work));
    std::future<void> outcome = task.get_future();
    tasks_.push(std::move(task));
    outcome.get();
}

void GraphicsThread::openContext() {
    // A driver's own threads outlive its contexts.
    static const platform::ProcessMark firstUser;
    refuseAfterFork(firstUser);
    if (!context_) context_.emplace();
}

void GraphicsThread::serve() {
    Task task;
    for (tasks_.pop(task); task.valid(); tasks_.pop(task)) task();
    context_.reset();
}

}  // namespace murmur
