#include "gpu/gpu_backend.h"

#include <cstring>

#include "device/batches.h"
#include "gpu/fetch.h"
#include "gpu/flock_buffers.h"

namespace murmur {
namespace {

/// At most twice this many steps are queued, which keeps progress reports accurate and Ctrl-C prompt.
constexpr int kStepsBetweenFences = 32;

// The uniform block of shaders/sim/dialect.glsl holds the constants, the tuning, the totals, the census, and
// firstIdRank.
constexpr std::size_t kTotalsInUniforms = sizeof(StepConstants) + sizeof(Tuning);
constexpr std::size_t kCountInUniforms = kTotalsInUniforms + sizeof(Totals);
constexpr std::size_t kRankInUniforms = kCountInUniforms + sizeof(uvec4);
constexpr std::size_t kUniformBytes = kRankInUniforms + sizeof(uvec4);
static_assert(kUniformBytes <= 16384, "OpenGL promises no larger uniform block");

/// The work of moving one boid, counted in pairs.
constexpr double kWorkOfMove = 64;
/// The cost of one pair of a built-in model, in the units of src/rule/operations.inl.
constexpr double kCostOfPair = 100;
/// llvmpipe ends a shader's loops after 65,535 iterations. A search of fewer pairs than this is safe.
constexpr double kPairsWithinIterationLimit = 20'000;

/// Estimates the work of one boid's step, counted in pairs of a built-in model.
double workOf(const StepInputs& inputs, double pairs) {
    if (!inputs.rule) return kWorkOfMove + pairs;
    const rule::Program::Costs& costs = inputs.rule->costs;
    return kWorkOfMove + (costs.boid + (pairs + 1) * costs.pair) / kCostOfPair + pairs;
}

Future<Totals> fetchTotals(const device::Buffer& buffer) {
    return fetch(buffer, sizeof(Totals)).then([](const Words& words) {
        Totals totals{};
        std::memcpy(totals.data(), words.data(), sizeof totals);
        return totals;
    });
}

}  // namespace

GpuBackend::GpuBackend(std::shared_ptr<KernelCache> kernels, std::shared_ptr<MapBuffers> maps)
    : driver_(device::queryDriver()),
      kernels_(std::move(kernels)),
      maps_(std::move(maps)),
      sorter_(kernels_, flock_),
      acts_(kernels_, flock_),
      uniforms_(kUniformBytes, device::Texel::Uint),
      searchUniforms_(sizeof(SearchLayout), device::Texel::Uint),
      totals_(sizeof(Totals), device::Texel::Uint),
      timer_(driver_.software && !driver_.isAsynchronous) {
    uniforms_.clear(kTotalsInUniforms, kUniformBytes - kTotalsInUniforms);
}

std::uint32_t GpuBackend::maxBoidsOn(const device::Driver& driver, int dimensions) {
    const std::int64_t bytes = std::min(driver.largestStorageBlock, 16 * driver.largestBufferTexture);
    return static_cast<std::uint32_t>(
        std::min(kMaxBoids,
                 bytes / static_cast<std::int64_t>(FlockBuffers::motionBytes(dimensions)) - SLOTS_PAST_END));
}

void GpuBackend::prepare(const StepInputs& inputs) {
    const std::size_t bytes = GpuSorter::bytesFor(inputs.search);
    const auto mostBytes =
        static_cast<std::size_t>(std::min(driver_.largestStorageBlock, 4 * driver_.largestBufferTexture));
    if (bytes > mostBytes) {
        throw InputError("this device cannot hold the scene's grid of {} MiB", bytes >> 20)
            .about(Cause::BeyondDevice, "world.size");
    }
    if (inputs.pictures && std::span(inputs.pictures->words).size_bytes() > mostBytes)
        throw InputError("this device cannot hold the rule's pictures, which take over {} MiB",
                         mostBytes >> 20)
            .about(Cause::BeyondDevice);
    if (inputs.rule) acts_.reserve(inputs, mostBytes);
    sorter_.reserve(inputs.search);
    maps_->require(inputs);
    plannedCapacity_ = inputs.search.capacity;
}

void GpuBackend::load(const Flock& flock) {
    // Spare capacity lets the user add boids by dragging, without reading the flock back.
    const std::uint32_t needed = std::max(flock.count(), plannedCapacity_) + SLOTS_PAST_END;
    const std::uint32_t capacity =
        std::min(needed + std::max(needed / 64, 8192U), maxBoids(flock.dimensions()) + SLOTS_PAST_END);
    device::Buffer cells;
    if (flock.cells.grid != flock_.grid)
        cells = device::Buffer(std::span(flock.cells.words).size_bytes(), device::Texel::Uint);
    if (flock.shape() != flock_.shape || needed > flock_.capacity || capacity < flock_.capacity / 2 ||
        flock_.capacity == 0) {
        FlockBuffers buffers(flock.shape(), capacity);
        device::Buffer spareState(capacity * buffers.stateBytes(), device::Texel::Uint);
        device::Buffer spareTags(capacity * sizeof(std::uint32_t), device::Texel::Uint);
        sorter_.reserveBoids(capacity);
        spareTags_ = std::move(spareTags);
        spareState_ = std::move(spareState);
        buffers.cells = std::move(flock_.cells);
        flock_ = std::move(buffers);
    }
    if (cells.size() > 0) flock_.cells = std::move(cells);
    flock_.grid = flock.cells.grid;
    flock_.cells.write(0, std::as_bytes(std::span(flock.cells.words)));
    flock_.count = 0;
    append(flock);
}

void GpuBackend::append(const Flock& flock) {
    flock_.append(flock);
    forecast_ = WorkForecast(flock_.count);
    known_ = {{flock.count(), flock.nextId()}};
    awaited_.reset();
    uniforms_.copyFrom(flock_.census, sizeof(uvec4), kCountInUniforms);
    // A pair out of range adds its terms times zero, so the slots past the end must not hold a NaN.
    const auto clearPastEnd = [&](const device::Buffer& buffer, std::size_t bytesEach) {
        if (bytesEach > 0) buffer.clear(flock_.count * bytesEach, SLOTS_PAST_END * bytesEach);
    };
    clearPastEnd(flock_.motion, FlockBuffers::motionBytes(flock.dimensions()));
    clearPastEnd(flock_.previous, FlockBuffers::motionBytes(flock.dimensions()));
    clearPastEnd(flock_.state, flock_.stateBytes());
    clearPastEnd(spareState_, flock_.stateBytes());
    sorter_.forgetCounts();
}

/// A flock that was loaded for another rule may lack room for births, or have its ids in the wrong place.
void GpuBackend::fitFlockTo(const StepInputs& inputs) {
    const bool isCramped = inputs.hasLife() && inputs.search.capacity + SLOTS_PAST_END > flock_.capacity;
    if (isCramped || (flock_.isLiving && !inputs.hasLife())) {
        Flock flock;
        read(flock);
        load(flock);
    }
    if (inputs.hasLife() && !flock_.isLiving) {
        const std::uint32_t firstIdRank = acts_.beginLife();
        uniforms_.write(kRankInUniforms, std::as_bytes(std::span(&firstIdRank, 1)));
    }
    livingCapacity_ = inputs.search.capacity;
    if (inputs.rule && (inputs.rule->setsSpecies || inputs.hasLife()) &&
        nextTags_.size() != flock_.tags.size())
        nextTags_ = device::Buffer(flock_.tags.size(), device::Texel::Uint);
}

void GpuBackend::bindInputs(const StepInputs& inputs) {
    flock_.requireIntact();
    prepare(inputs);
    fitFlockTo(inputs);
    uniforms_.write(0, std::as_bytes(std::span(&inputs.constants, 1)));
    if (uploadedTuning_ != inputs.tuning) {
        uniforms_.write(sizeof(StepConstants), std::as_bytes(std::span(inputs.tuning)));
        uploadedTuning_ = inputs.tuning;
    }
    if (!uploadedPlan_ || !uploadedPlan_->sortsAs(inputs.search)) {
        searchUniforms_.write(0, std::as_bytes(std::span(&inputs.search.layout, 1)));
        uploadedPlan_ = inputs.search;
        forecast_ = WorkForecast(flock_.recentCount);
    }
    searchUniforms_.bindUniforms(SEARCH_UNIFORM_BLOCK);
    uniforms_.bindUniforms(STEP_UNIFORM_BLOCK);
    maps_->bind();
    flock_.motion.bindTexture(MOTION_UNIT);
    flock_.tags.bindTexture(TAGS_UNIT);
    flock_.state.bindTexture(STATE_UNIT);
    flock_.ids.bindTexture(IDS_UNIT);
    flock_.cells.bindTexture(CELLS_UNIT);
}

void GpuBackend::sort(const StepInputs& inputs, std::size_t batchSize) {
    sorter_.rank(inputs, forecast_.expectsCrowds(), batchSize);
    if (inputs.search.mayNeedForbiddenSampling && sorter_.findings().wait().samples != 0)
        throw samplingForbidden();
    endPass(Pass::Sample);
    sorter_.scan(inputs);
    endPass(Pass::Scan);

    flock_.previous.bindStorage(MOTION_BLOCK);
    spareTags_.bindStorage(TAGS_BLOCK);
    spareState_.bindStorage(STATE_BLOCK);
    flock_.neighbors.bindStorage(SAMPLE_INFO_BLOCK);
    sorter_.scatter(inputs);
    // Three per-boid buffers rotate among tags, sorted tags, sample info and neighbour counts.
    std::swap(flock_.tags, spareTags_);
    std::swap(flock_.neighbors, spareTags_);
    spareTags_.bindTexture(SAMPLE_INFO_UNIT);
    endPass(Pass::Scatter);
}

void GpuBackend::sumOverBoids(Kernel kernel, const StepInputs& inputs) {
    totals_.bindStorage(RESULT_BLOCK);
    kernels_->use(kernel, inputs);
    const std::size_t terms =
        std::max<std::size_t>(flock_.count, kernel == Kernel::Hash ? flock_.grid.words() : 0);
    device::dispatch("sum over boids", (terms + BOIDS_PER_SUM - 1) / BOIDS_PER_SUM);
    uniforms_.copyFrom(totals_, sizeof(Totals), kTotalsInUniforms);
}

void GpuBackend::tallyByRule(const StepInputs& inputs) {
    for (const int findsLargest : {1, 0}) {
        kernels_->use(Kernel::TallyRule, inputs).set("findsLargest", findsLargest);
        sumOverBoids(Kernel::TallyRule, inputs);
    }
}

void GpuBackend::tallyForStep(const StepInputs& inputs) {
    totals_.clear(0, sizeof(Totals));
    if (inputs.readsTotals()) sumOverBoids(Kernel::TallyFlight, inputs);
    if (inputs.readsRuleTotals()) tallyByRule(inputs);
}

void GpuBackend::step(const StepInputs& inputs) {
    if (flock_.count == 0 && inputs.cells.fields == 0) return;
    if (timing_) timer_.start();
    bindInputs(inputs);
    if (flock_.isLiving) census(false);
    if (inputs.readsTotals() || inputs.readsRuleTotals()) {
        tallyForStep(inputs);
        endPass(Pass::Tally);
    }
    if (flock_.count > 0) stepBoids(inputs);
    endPass(Pass::Step);
    if (inputs.cells.fields > 0) {
        acts_.changeCells(inputs);
        endPass(Pass::Cells);
    }
    if (flock_.isLiving && flock_.count > 0) {
        turnOver(inputs);
        endPass(Pass::Life);
    }
    if (inputs.acts().hasClaims() && flock_.count > 0) acts_.endStep();
    throttle();
}

void GpuBackend::bindForStep(const StepInputs& inputs) {
    flock_.previous.bindTexture(MOTION_UNIT);
    flock_.previous.bindStorage(MOTION_IN_BLOCK);
    flock_.tags.bindTexture(TAGS_UNIT);
    spareState_.bindTexture(STATE_UNIT);
    flock_.motion.bindStorage(MOTION_BLOCK);
    flock_.state.bindStorage(STATE_BLOCK);
    flock_.neighbors.bindStorage(NEIGHBORS_BLOCK);
    nextTags_.bindStorage(TAGS_BLOCK);
    if (inputs.acts().hasClaims()) {
        acts_.bindForClaims();
    } else if (inputs.acts().any()) {
        acts_.bindForStep(inputs);
    }
}

void GpuBackend::stepBoids(const StepInputs& inputs) {
    const rule::Acts acts = inputs.acts();
    const double workAlone = workOf(inputs, 0);
    if (inputs.looks) {
        search(inputs);
    } else {
        // With no sort in between, the step would overwrite buffers that a draw may still be reading.
        device::barrier();
        std::swap(flock_.motion, flock_.previous);
        std::swap(flock_.state, spareState_);
        if (hasNeighborCounts_ && !inputs.hasNeighbors()) flock_.neighbors.clear(0, flock_.neighbors.size());
        bindForStep(inputs);
        if (acts.hasClaims())
            flock_.dispatchInBatches("claim", kernels_->use(Kernel::Claim, inputs), workAlone);
    }
    hasNeighborCounts_ = inputs.hasNeighbors();
    if (acts.hasClaims()) acts_.bindForStep(inputs);
    if (!inputs.looks || acts.hasClaims()) {
        const Kernel kernel =
            inputs.hasNeighbors() && !inputs.looks ? Kernel::StepBetweenLooks : Kernel::Step;
        flock_.dispatchInBatches("step", kernels_->use(kernel, inputs), workAlone);
    }
    if (!inputs.looks || acts.any()) sorter_.forgetCounts();
    if (inputs.rule && inputs.rule->setsSpecies) std::swap(flock_.tags, nextTags_);
}

/// Sorts the flock and gathers. The same kernel then responds, unless the rule has claims to make first.
void GpuBackend::search(const StepInputs& inputs) {
    const SearchPlan& plan = inputs.search;
    forecast_.poll();
    // The bound on a living flock's count may be far above it.
    const double likelyShare = std::min(2.0 * flock_.recentCount / flock_.count, 1.0);
    const device::BatchedWork work{flock_.count, likelyShare * workOf(inputs, forecast_.pairs(plan))};
    sort(inputs, work.batchSize());
    bindForStep(inputs);
    const bool claims = inputs.acts().hasClaims();
    flock_.dispatchInBatches("step", kernels_->use(claims ? Kernel::Claim : Kernel::Step, inputs),
                             work.workEach);
    device::dispatchInBatches("step crowds",
                              kernels_->use(claims ? Kernel::CrowdedClaim : Kernel::CrowdedStep, inputs),
                              work, sorter_.crowdedStep());
    forecast_.update(plan, sorter_);
    if (driver_.software) requireWholeSearch(plan);
}

void GpuBackend::turnOver(const StepInputs& inputs) {
    acts_.turnOver(inputs, nextTags_);
    uniforms_.copyFrom(flock_.census, sizeof(uvec4), kCountInUniforms);
    ++known_.steps;
    if (awaited_) ++awaited_->steps;
    boundCount();
}

/// A step can at most double the count.
void GpuBackend::boundCount() {
    const std::uint64_t most = std::uint64_t{known_.census.count}
                               << std::min<std::uint64_t>(known_.steps, INDEX_BITS);
    flock_.count = static_cast<std::uint32_t>(std::min<std::uint64_t>(most, livingCapacity_));
    flock_.recentCount = known_.census.count;
    forecast_.expect(flock_.recentCount);
}

Census GpuBackend::census(bool waits) {
    const auto receive = [&] {
        const std::optional<Census> arrived = waits ? awaited_->census.wait() : awaited_->census.poll();
        if (!arrived) return;
        flock_.requireIntact();
        known_ = {*arrived, awaited_->steps};
        awaited_.reset();
        boundCount();
    };
    if (awaited_) receive();
    if (!awaited_ && known_.steps > 0) {
        awaited_ = {flock_.fetchCensus()};
        receive();
    }
    return known_.census;
}

/// Undoes the step and throws if the driver cut a search short. A software driver has already finished the
/// step, so the readback does not wait.
void GpuBackend::requireWholeSearch(const SearchPlan& plan) {
    const double mostPairs =
        std::min<double>(plan.layout.nearest > 0 ? HUGE_VAL : plan.mostPairs, flock_.count);
    if (mostPairs < kPairsWithinIterationLimit || sorter_.findings().wait().wasCutShort == 0) return;
    std::swap(flock_.motion, flock_.previous);
    std::swap(flock_.state, spareState_);
    flock_.previous.copyFrom(flock_.motion,
                             flock_.count * FlockBuffers::motionBytes(flock_.shape.dimensions));
    sorter_.forgetCounts();
    sorter_.clearCutShort();
    throw RunError("a boid has too many others to look at for {}, which limits how long a shader may loop",
                   driver_.renderer)
        .about(Cause::BeyondDevice);
}

void GpuBackend::throttle() {
    ++stepsSinceFence_;
    if (stepsSinceFence_ < kStepsBetweenFences) return;
    if (earlierSteps_) device::await(earlierSteps_);
    earlierSteps_.reset(device::placeFence());
    stepsSinceFence_ = 0;
}

void GpuBackend::finish() {
    device::finish();
}

void GpuBackend::paint(const StepInputs& inputs) {
    const rule::Program& rule = *inputs.rule;
    bindInputs(inputs);
    if (rule.paintReadsTotals) {
        totals_.clear(0, sizeof(Totals));
        tallyByRule(inputs);
    }
    if (rule.paints()) {
        flock_.paints.reserve(flock_.capacity * FlockBuffers::kPaintBytes, device::Texel::Uvec2);
        flock_.paints.bindStorage(RESULT_BLOCK);
        flock_.dispatchInBatches("paint", kernels_->use(Kernel::Paint, inputs),
                                 1 + rule.costs.paint / kCostOfPair);
    }
    if (rule.hasCellColor) {
        flock_.cellPaints.reserve(inputs.cells.stride() * FlockBuffers::kPaintBytes, device::Texel::Uvec2);
        flock_.cellPaints.bindStorage(RESULT_BLOCK);
        device::dispatchInBatches("paint cells", kernels_->use(Kernel::PaintCells, inputs),
                                  {inputs.cells.count(), 1 + rule.costs.paintCell / kCostOfPair});
    }
}

Future<Totals> GpuBackend::survey(const StepInputs& inputs) {
    bindInputs(inputs);
    flock_.neighbors.bindTexture(NEIGHBORS_UNIT);
    totals_.clear(0, sizeof(Totals));
    sumOverBoids(Kernel::TallySurvey, inputs);
    sumOverBoids(Kernel::TallySpin, inputs);
    if (inputs.hasRuleTotals()) tallyByRule(inputs);
    return fetchTotals(totals_);
}

Future<std::uint64_t> GpuBackend::hash(const StepInputs& inputs) {
    bindInputs(inputs);
    totals_.clear(0, sizeof(Totals));
    sumOverBoids(Kernel::Hash, inputs);
    // The count follows the sum.
    return fetch(totals_, 2 * sizeof(std::uint64_t)).then([shape = flock_.shape](const Words& sum) {
        return flockHash(std::uint64_t{sum[1]} << 32 | sum[0], sum[2], shape.dimensions);
    });
}

Future<Probe> GpuBackend::probe(const StepInputs& inputs, std::uint32_t id, std::optional<double> reach) {
    const bool looksAround = reach && inputs.hasNeighbors();
    const std::size_t bytes = probeBytes(flock_.shape, looksAround ? Probe::kMaxNearby : 0);
    probed_.reserve(bytes, device::Texel::Uint);
    probed_.clear(0, bytes);
    bindInputs(inputs);
    if (looksAround) sorter_.rank(inputs, forecast_.expectsCrowds(), 0);
    flock_.previous.bindTexture(PREVIOUS_UNIT);
    probed_.bindStorage(RESULT_BLOCK);
    const device::Program& program = kernels_->use(Kernel::Probe, inputs);
    program.set("subjectId", static_cast<int>(id));
    program.set("mostNearby", static_cast<int>(Probe::kMaxNearby));
    program.set("reach", -1.0F);
    flock_.dispatch("probe");
    const auto decode = [shape = flock_.shape](const Words& words) { return decodeProbe(words, shape); };
    if (!reach) return fetch(probed_, bytes).then(decode);

    if (looksAround) {
        program.set("reach", static_cast<float>(*reach));
        flock_.dispatch("probe around");
    }
    tallyForStep(inputs);
    // The totals are fetched first, so they are ready by the time the boids are.
    const Future<Totals> totals = fetchTotals(totals_);
    return fetch(probed_, bytes).then([decode, totals](const Words& words) {
        Probe probe = decode(words);
        probe.totals = totals.wait();
        return probe;
    });
}

Future<Flock> GpuBackend::copy() {
    return Future<Flock>(
        [kept = std::make_shared<const FlockBuffers>(flock_.copy())](bool wait) -> std::optional<Flock> {
            if (!wait) return std::nullopt;
            Flock flock;
            kept->read(flock);
            return flock;
        });
}

void GpuBackend::endPass(Pass pass) {
    if (timing_) timer_.endPass(static_cast<int>(pass));
}

PassTimes GpuBackend::passTimes() {
    PassTimes times{};
    std::copy_n(timer_.times().begin(), times.size(), times.begin());
    return times;
}

}  // namespace murmur
