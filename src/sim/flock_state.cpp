#include "sim/flock_state.h"

namespace murmur {

Backend& FlockState::loadedBackend() {
    if (!backendIsCurrent_) backend_->load(host_);
    backendIsCurrent_ = true;
    return *backend_;
}

const Flock& FlockState::flock() {
    if (!hostIsCurrent_) threads_.run([&] { backend_->read(host_); });
    refusals_ = census(true).refusals;
    hostIsCurrent_ = rosterIsCurrent_ = true;
    return host_;
}

Census FlockState::census(bool waits) const {
    Census census = rosterIsCurrent_ ? Census{host_.count(), host_.nextId()} : backend_->census(waits);
    census.refusals |= refusals_;
    return census;
}

std::uint64_t FlockState::hash() {
    if (!hashSum_) hashSum_ = flock().sumOfHashTerms() + flock().cells.sumOfHashTerms();
    return flockHash(*hashSum_, host_.count(), host_.dimensions());
}

double FlockState::fastestOver(double ceiling) {
    if (!fastestIsExact_ && fastest_ > ceiling) {
        fastest_ = flock().fastest();
        fastestIsExact_ = true;
    }
    return fastest_;
}

void FlockState::step(const StepInputs& inputs, double ceiling) {
    loadedBackend().step(inputs);
    hostIsCurrent_ = false;
    rosterIsCurrent_ = rosterIsCurrent_ && !inputs.hasLife();
    hashSum_.reset();
    fastest_ = inputs.model->mayKeepItsVelocity ? std::max(fastest_, ceiling) : ceiling;
    fastestIsExact_ = false;
    ++version_;
}

void FlockState::replace(Flock flock) {
    backend_->load(flock);
    host_ = std::move(flock);
    hostIsCurrent_ = rosterIsCurrent_ = backendIsCurrent_ = fastestIsExact_ = true;
    hashSum_.reset();
    fastest_ = host_.fastest();
    ++version_;
}

void FlockState::noteAppended(const Flock& newcomers) {
    if (hashSum_) *hashSum_ += host_.sumOfHashTerms(host_.count() - newcomers.count());
    fastest_ = std::max(fastest_, newcomers.fastest());
    ++version_;
}

void FlockState::appendOnBackend(const Flock& newcomers) {
    if (!backendIsCurrent_ || backend_->spareCapacity() < newcomers.count()) {
        Flock all = flock();
        all.append(newcomers);
        return replace(std::move(all));
    }
    // The copy is changed first, since the backend's flock cannot be changed back.
    const std::uint32_t before = host_.count();
    host_.append(newcomers);
    try {
        backend_->append(host_);
    } catch (const std::exception&) {
        host_.reshape(host_.shape(), before);
        if (!host_.ids.byIndex.empty()) host_.ids.byIndex.resize(before);
        throw;
    }
    noteAppended(newcomers);
}

void FlockState::append(const Flock& newcomers) {
    flock();
    host_.append(newcomers);
    backendIsCurrent_ = false;
    noteAppended(newcomers);
}

void FlockState::remove(std::span<const std::uint32_t> indices) {
    flock();
    for (const std::uint32_t index : indices) {
        const std::uint32_t last = host_.count() - 1;
        std::uint64_t lost = host_.hashTermAt(index);
        if (index != last) lost += host_.hashTermAt(last);
        host_.remove(index);
        if (index != last) lost -= host_.hashTermAt(index);
        if (hashSum_) *hashSum_ -= lost;
    }
    backendIsCurrent_ = fastestIsExact_ = false;
    ++version_;
}

void FlockState::abandonBackend(std::unique_ptr<Backend> backend) {
    backend_ = std::move(backend);
    hostIsCurrent_ = rosterIsCurrent_ = true;
    backendIsCurrent_ = false;
}

void FlockState::switchBackend(std::unique_ptr<Backend> backend) {
    backend->load(flock());
    hadSampled_ = hasSampled();
    backend_ = std::move(backend);
    backendIsCurrent_ = true;
    ++version_;
}

}  // namespace murmur
