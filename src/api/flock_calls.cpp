// The calls of murmur.h that step a flock, measure it, draw it, and change its keys and obstacles.

#include "api/boid_arrays.h"
#include "api/boundary.h"
#include "api/open_flock.h"
#include "render/offscreen_renderer.h"

namespace murmur {
namespace {

Settings keysOf(const murmur_obstacle& obstacle, int dimensions) {
    const auto vectorOf = [&](const double* numbers, const char* name) {
        const Point point = pointOf(numbers, name, 3);
        if (dimensions == 2 && point[2] != 0)
            throw InputError("{} has a third number, but the world is 2D", name);
        return Vector::of(point, dimensions);
    };
    Settings keys;
    if (obstacle.shape != nullptr) keys.set(key::obstacle_shape, obstacle.shape);
    keys.set(key::obstacle_center, vectorOf(obstacle.center, "center"));
    keys.set(key::obstacle_radius, obstacle.radius);
    if (const Vector size = vectorOf(obstacle.size, "size"); size.numbers != Point{})
        keys.set(key::obstacle_size, size);
    keys.set(key::obstacle_moving, obstacle.moving != 0);
    return keys;
}

template <class Result, class Look>
Result peekOr(Result ifNull, const murmur_flock* flock, const Look& look) {
    return flock == nullptr ? ifNull : static_cast<Result>(flock->peek(look));
}

}  // namespace
}  // namespace murmur

using namespace murmur;

const char* murmur_next_notice(murmur_flock* flock) {
    thread_local std::optional<std::string> given;
    std::optional<std::string> notice;
    if (flock != nullptr) withFlock(flock, [&] { notice = flock->nextNotice(); });
    given = std::move(notice);
    return given ? given->c_str() : nullptr;
}

murmur_status murmur_step(murmur_flock* flock, uint64_t steps) {
    return withFlock(flock, [&] { flock->step(steps); });
}

uint64_t murmur_step_count(const murmur_flock* flock) {
    return peekOr<uint64_t>(0, flock, [](const Simulation& run) { return run.stepCount(); });
}

uint32_t murmur_count(const murmur_flock* flock) {
    using Known = std::optional<uint32_t>;
    Known count = peekOr<Known>(0, flock, [](const Simulation& run) {
        return run.scene().hasLife() && !run.isOnHost() ? Known() : run.count();
    });
    // After births or deaths only the backend knows. Asking it changes nothing that the caller can see.
    if (!count) withFlock(const_cast<murmur_flock*>(flock), [&] { count = flock->simulation().count(); });
    return count.value_or(0);
}

uint32_t murmur_obstacle_count(const murmur_flock* flock) {
    return peekOr<uint32_t>(0, flock, [](const Simulation& run) { return run.scene().obstacles.size(); });
}

int murmur_dimensions(const murmur_flock* flock) {
    return peekOr(0, flock, [](const Simulation& run) { return run.scene().dimensions(); });
}

const char* murmur_backend(const murmur_flock* flock) {
    // Each backend's name is a literal.
    return peekOr("", flock, [](const Simulation& run) { return run.backend().name().data(); });
}

murmur_status murmur_hash(murmur_flock* flock, uint64_t* hash) {
    return withFlock(flock, [&] {
        Simulation& run = flock->simulation();
        const bool isOnGpu = run.backend().buffers() != nullptr;
        *nonNull(hash, "hash") = isOnGpu ? run.futureHash().wait() : run.hash();
    });
}

murmur_status murmur_statistic(murmur_flock* flock, const char* name, double* value) {
    return withFlock(flock, [&] { *nonNull(value, "value") = flock->statistic(nonNull(name, "name")); });
}

murmur_status murmur_set(murmur_flock* flock, const char* key, const char* value) {
    return withFlock(flock,
                     [&] { setKey(*flock, nonNull(key, "key"), std::string_view(nonNull(value, "value"))); });
}

murmur_status murmur_get(murmur_flock* flock, const char* key, const char** value) {
    thread_local std::string given;
    // The work may run on another thread, which has its own.
    std::string& text = given;
    return withFlock(flock, [&] {
        nonNull(value, "value");
        text = textOfKey(*flock, nonNull(key, "key"));
        *value = text.c_str();
    });
}

murmur_status murmur_set_numbers(murmur_flock* flock, const char* key, const double* numbers,
                                 uint32_t count) {
    return withFlock(flock, [&] {
        if (count > 0) nonNull(numbers, "numbers");
        if (count > 3) throw InputError("a key takes at most 3 numbers, not {}", count);
        setKey(*flock, nonNull(key, "key"), std::span(numbers, count));
    });
}

murmur_status murmur_get_numbers(murmur_flock* flock, const char* key, double* numbers, uint32_t most,
                                 uint32_t* count) {
    return withFlock(flock, [&] {
        if (most > 0) nonNull(numbers, "numbers");
        const std::vector<double> found = numbersOfKey(*flock, nonNull(key, "key"));
        if (count != nullptr) *count = static_cast<uint32_t>(found.size());
        requireRoomFor(found.size(), most, "numbers");
        std::ranges::copy(found, numbers);
    });
}

const char* murmur_total_name(const murmur_flock* flock, uint32_t index) {
    thread_local std::string given;
    if (flock == nullptr) return nullptr;
    const Names names = flock->peek([](const Simulation& run) { return namesOfTotals(run.scene()); });
    if (index >= names.size()) return nullptr;
    given = names[index];
    return given.c_str();
}

murmur_status murmur_add_obstacle(murmur_flock* flock, const murmur_obstacle* obstacle, uint32_t* index) {
    return withFlock(flock, [&] {
        const Command command =
            AddObstacle{keysOf(*nonNull(obstacle, "obstacle"), flock->scene().dimensions())};
        flock->checkEventsAfter(command);
        flock->edit(command);
        if (index != nullptr) *index = static_cast<uint32_t>(flock->scene().obstacles.size() - 1);
    });
}

murmur_status murmur_move_obstacle(murmur_flock* flock, uint32_t index, const double* center) {
    return withFlock(flock, [&] {
        const int dimensions = flock->scene().dimensions();
        const Vector place = Vector::of(pointOf(center, "center", dimensions), dimensions);
        flock->edit(SetValues{{{fmt::format("obstacle.{}.center", index), place}}});
    });
}

murmur_status murmur_remove_obstacle(murmur_flock* flock, uint32_t index) {
    return withFlock(flock, [&] {
        flock->checkEventsAfter(RemoveObstacle{index});
        flock->edit(RemoveObstacle{index});
    });
}

murmur_status murmur_picture(murmur_flock* flock, uint32_t width, uint32_t height, uint8_t* pixels,
                             size_t most_bytes) {
    return guarded([&] {
        if (std::min(width, height) < 1 || std::max(width, height) > kLargestPictureSide)
            throw InputError("a picture's sides must be from 1 to {}, not {} and {}", kLargestPictureSide,
                             width, height);
        requireRoomFor(std::size_t{3} * width * height, most_bytes, "bytes in the picture");
        nonNull(flock, "flock")
            ->draw(static_cast<int>(width), static_cast<int>(height), nonNull(pixels, "pixels"));
    });
}
