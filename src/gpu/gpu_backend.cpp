#include "gpu/gpu_backend.h"

#include "gl/dispatch.h"

namespace murmur {
namespace {

// The binding numbers of shaders/sim. A buffer has the same one as a texture and as storage.
enum Slot { kMotion, kTags, kRanks, kCounts, kCrowdGroups, kNeighbors, kTotalsOut };
enum GridUnit { kFirsts = 3, kTalliedCounts };
constexpr int kCrowds = 5;

/// As in shaders/sim/tally.comp.
constexpr std::uint32_t kTallyBatch = 64;
/// The driver's queue holds at most twice this many steps, so progress is true and Ctrl-C is prompt.
constexpr int kStepsBetweenFences = 32;

/// The most pairs that one boid can look at, plus its move.
double workForOneBoid(const StepInputs& inputs) {
    constexpr double kMove = 64;
    const double cells = inputs.dimensions == 2 ? 9 : 27;
    const double candidates = std::min<double>(inputs.constants.count, cells * inputs.constants.crowdLimit);
    return kMove + (inputs.hasNeighbors() ? candidates : 0);
}

void copyTotals(const gl::Buffer& from, const gl::Buffer& to) {
    glBindBuffer(GL_COPY_READ_BUFFER, from.name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, sizeof(Totals));
}

}  // namespace

GpuBackend::GpuBackend(std::shared_ptr<KernelCache> kernels, std::shared_ptr<MapBuffers> maps)
    : driver_(gl::queryDriver()),
      kernels_(std::move(kernels)),
      maps_(std::move(maps)),
      crowdGroups_(6 * sizeof(GLuint), GL_R32UI),
      uniforms_(sizeof(StepConstants) + sizeof(Tuning), GL_R32UI),
      knownTotals_(sizeof(Totals), GL_R32UI),
      flightTotals_(sizeof(Totals), GL_R32UI),
      surveyTotals_(sizeof(Totals), GL_R32UI),
      timer_(driver_.software) {
    knownTotals_.clear(0, sizeof(Totals));
}

std::uint32_t GpuBackend::capacityOf(const gl::Driver& driver, int dimensions) {
    const std::int64_t bytes = std::min(driver.largestStorageBlock, 16 * driver.largestBufferTexture);
    return static_cast<std::uint32_t>(
        std::min(kMostBoids, bytes / static_cast<std::int64_t>(FlockBuffers::motionBytes(dimensions))));
}

void GpuBackend::reserve(const StepInputs& inputs) {
    if (const std::size_t bytes = gl::PrefixSum::bytesFor(inputs.bins());
        inputs.hasNeighbors() && bytes > counts_.size()) {
        if (static_cast<std::int64_t>(bytes) >
            std::min(driver_.largestStorageBlock, 4 * driver_.largestBufferTexture)) {
            throw InputError("this device cannot hold the scene's grid of {} MiB; try --backend cpu",
                             bytes >> 20);
        }
        gl::Buffer counts(bytes, GL_RGBA32UI);
        firsts_ = gl::Buffer(bytes, GL_R32UI);
        counts_ = std::move(counts);
        counted_.reset();
    }
    maps_->require(inputs);
}

void GpuBackend::load(const Flock& flock) {
    // Room to spare lets a drag add boids without reading the flock back.
    const std::uint32_t room =
        std::min(flock.count() + std::max(flock.count() / 64, 8192U), capacity(flock.dimensions()));
    if (flock.dimensions() != flock_.dimensions || flock.count() > flock_.room || room < flock_.room / 2 ||
        flock_.room == 0) {
        FlockBuffers buffers(flock.dimensions(), room);
        gl::Buffer spareTags(room * sizeof(GLuint), GL_R32UI);
        ranks_ = gl::Buffer(room * sizeof(GLuint), GL_R32UI);
        spareTags_ = std::move(spareTags);
        flock_ = std::move(buffers);
    }
    flock_.count = 0;
    append(flock);
}

bool GpuBackend::append(const Flock& newcomers) {
    if (flock_.count + newcomers.count() > flock_.room) return false;
    flock_.append(newcomers);
    counted_.reset();
    return true;
}

void GpuBackend::bindInputs(const StepInputs& inputs) {
    reserve(inputs);
    uniforms_.write(0, std::as_bytes(std::span(&inputs.constants, 1)));
    if (uploadedTuning_ != inputs.tuning) {
        uniforms_.write(sizeof(StepConstants), std::as_bytes(std::span(inputs.tuning)));
        uploadedTuning_ = inputs.tuning;
    }
    uniforms_.bindUniforms(0);
    knownTotals_.bindUniforms(1);
    maps_->bind();
    flock_.motion.bindTexture(kMotion);
    flock_.tags.bindTexture(kTags);
}

void GpuBackend::clearCounts(const StepInputs& inputs) {
    counts_.clear(0, gl::PrefixSum::bytesFor(inputs.bins()));
    const auto cells = gl::groupsFor(inputs.constants.gridCells >> inputs.constants.columnShift);
    const auto boids = gl::groupsFor(flock_.count);
    const std::array<GLuint, 6> groups = {cells[0], cells[1], 0, boids[0], boids[1], 0};
    crowdGroups_.write(0, std::as_bytes(std::span(groups)));
    ranks_.bindStorage(kRanks);
    counts_.bindStorage(kCounts);
    crowdGroups_.bindStorage(kCrowdGroups);
}

void GpuBackend::requireCounts(const StepInputs& inputs) {
    if (counted_ == GridKey::of(inputs)) return;
    clearCounts(inputs);
    kernels_->use(Kernel::Count, inputs);
    gl::dispatch("count", flock_.count);
    counted_ = GridKey::of(inputs);
}

void GpuBackend::sort(const StepInputs& inputs) {
    requireCounts(inputs);
    // Until the scan, `firsts_` is free to hold each cell's crowd.
    ranks_.bindStorage(kRanks);
    counts_.bindStorage(kCounts);
    firsts_.bindStorage(kCrowds);
    firsts_.bindTexture(kFirsts);
    if (inputs.constants.count > inputs.constants.crowdLimit) {
        kernels_->use(Kernel::FindCrowds, inputs);
        gl::dispatchIndirect("find crowds", crowdGroups_, 0);
        kernels_->use(Kernel::SampleCrowds, inputs);
        gl::dispatchIndirect("sample crowds", crowdGroups_, 3 * sizeof(GLuint));
    }
    lap(Pass::Sample);

    kernels_->prefixSum.run(counts_, firsts_, inputs.bins());
    lap(Pass::Scan);

    ranks_.bindTexture(kRanks);
    flock_.previous.bindStorage(kMotion);
    spareTags_.bindStorage(kTags);
    kernels_->use(Kernel::Scatter, inputs);
    gl::dispatch("scatter", flock_.count);
    std::swap(flock_.tags, spareTags_);
    clearCounts(inputs);
    lap(Pass::Scatter);
}

void GpuBackend::tally(Kernel kernel, const StepInputs& inputs, const gl::Buffer& totals) {
    totals.bindStorage(kTotalsOut);
    kernels_->use(kernel, inputs);
    gl::dispatch("tally", (flock_.count + kTallyBatch - 1) / kTallyBatch);
    copyTotals(totals, knownTotals_);
}

void GpuBackend::step(const StepInputs& inputs) {
    if (flock_.count == 0) return;
    if (timing_) timer_.start();
    bindInputs(inputs);
    if (inputs.model == Model::Roost) {
        flightTotals_.clear(0, sizeof(Totals));
        tally(Kernel::TallyFlight, inputs, flightTotals_);
        lap(Pass::Tally);
    }
    if (inputs.hasNeighbors()) {
        sort(inputs);
    } else {
        // With no sort in between, the step would overwrite buffers that a draw may still be reading.
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        std::swap(flock_.motion, flock_.previous);
        counted_.reset();
    }
    flock_.previous.bindTexture(kMotion);
    flock_.tags.bindTexture(kTags);
    flock_.motion.bindStorage(kMotion);
    flock_.neighbors.bindStorage(kNeighbors);
    gl::dispatchInPieces("step", kernels_->use(Kernel::Step, inputs), flock_.count, workForOneBoid(inputs));
    lap(Pass::Step);
    throttle();
}

void GpuBackend::throttle() {
    if (++stepsSinceFence_ < kStepsBetweenFences) return;
    earlierSteps_.wait();
    earlierSteps_.place();
    stepsSinceFence_ = 0;
}

void GpuBackend::finish() {
    glFinish();
    gl::requireContext();
}

void GpuBackend::readHistory(History& history) {
    flock_.read(flock_.previous, history.previous);
    flock_.readNeighbors(history.neighbors);
}

void GpuBackend::beginSurvey(const StepInputs& inputs) {
    bindInputs(inputs);
    if (inputs.hasNeighbors()) requireCounts(inputs);
    counts_.bindTexture(kTalliedCounts);
    flock_.neighbors.bindTexture(kNeighbors);
    surveyTotals_.clear(0, sizeof(Totals));
    tally(Kernel::TallySurvey, inputs, surveyTotals_);
    tally(Kernel::TallySpin, inputs, surveyTotals_);
    survey_.copy(surveyTotals_, 0, sizeof(Totals));
    surveyDone_.place();
}

std::optional<Totals> GpuBackend::endSurvey(bool wait) {
    if (!wait && !surveyDone_.passed()) return std::nullopt;
    Totals totals{};
    survey_.read(0, std::as_writable_bytes(std::span(totals)));
    return totals;
}

void GpuBackend::lap(Pass pass) {
    if (timing_) timer_.lap(static_cast<int>(pass));
}

PassTimes GpuBackend::passTimes() {
    PassTimes times{};
    std::copy_n(timer_.times().begin(), times.size(), times.begin());
    return times;
}

}  // namespace murmur
