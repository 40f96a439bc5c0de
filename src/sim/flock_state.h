#pragma once

#include "base/parallel.h"
#include "step/backend.h"

namespace murmur {

/// The boids of a run. Steps change them on a backend and edits change a copy on the host, and each side is
/// brought up to date only when it is next used. So a run of small edits costs no more for a large flock.
/// If a change throws, the boids are as they were.
class FlockState {
public:
    FlockState(std::unique_ptr<Backend> backend, ThreadPool threads)
        : backend_(std::move(backend)), threads_(std::move(threads)) {}

    /// The backend may lack the latest edits; loadedBackend() has them.
    [[nodiscard]] Backend& backend() const { return *backend_; }
    Backend& loadedBackend();
    /// This waits for the backend, and stays valid until the next change.
    const Flock& flock();
    /// Returns a flock whose count and ids are current. Its motion may be from an earlier step, and so may
    /// its species if a rule sets them. After births or deaths, this is flock().
    const Flock& roster() { return rosterIsCurrent_ ? host_ : flock(); }
    /// Returns the host's copy, however old it is.
    [[nodiscard]] const Flock& lastRead() const { return host_; }
    /// As in Backend. The refusals are those of the whole run.
    [[nodiscard]] Census census(bool waits) const;
    void forgetRefusals() { refusals_ = 0; }
    [[nodiscard]] bool isOnHost() const { return hostIsCurrent_; }
    /// It rises with every change.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    std::uint64_t hash();
    /// Returns the largest velocity component if that is over `ceiling`, and otherwise an upper bound on it.
    double fastestOver(double ceiling);
    /// Returns whether any step, on any backend, has sampled a crowd.
    bool hasSampled() { return hadSampled_ || backend_->hasSampled(); }

    /// No velocity component exceeds `ceiling` afterwards, unless the model may keep one that did before.
    void step(const StepInputs& inputs, double ceiling);
    void replace(Flock flock);
    /// This suits a drag in the window, because a GPU takes the new boids without reading its flock back.
    void appendOnBackend(const Flock& newcomers);
    void append(const Flock& newcomers);
    /// `indices` are distinct, and highest first.
    void remove(std::span<const std::uint32_t> indices);
    void switchBackend(std::unique_ptr<Backend> backend);
    /// This leaves the boids as the host last had them, so replace() them next.
    void abandonBackend(std::unique_ptr<Backend> backend);

private:
    void noteAppended(const Flock& newcomers);

    std::unique_ptr<Backend> backend_;
    ThreadPool threads_;
    Flock host_;
    bool hostIsCurrent_ = true;
    bool rosterIsCurrent_ = true;
    std::uint32_t refusals_ = 0;  ///< Up to the last reading of the flock.
    bool backendIsCurrent_ = false;
    std::uint64_t version_ = 0;
    std::optional<std::uint64_t> hashSum_;  ///< Edits keep it up, once it has been worked out.
    double fastest_ = 0;                    ///< No velocity component is larger.
    bool fastestIsExact_ = true;
    bool hadSampled_ = false;  ///< On an earlier backend.
};

}  // namespace murmur
