// The calls of murmur.h that read, write, add and remove boids, and those that read and write cells.

#include <cmath>

#include "api/boid_arrays.h"
#include "api/boundary.h"
#include "base/text.h"
#include "dialect/rule_inputs.h"
#include "export/exporter.h"

namespace murmur {
namespace {

double radiusOf(double radius) {
    if (!std::isfinite(radius) || radius < 0)
        throw InputError("radius must be a number, 0 or more, not {}", radius);
    return radius;
}

template <class Number>
murmur_status readNumbers(murmur_flock* flock, Number* positions, Number* velocities, std::size_t stride,
                          std::uint32_t room) {
    return withFlock(flock, [&] {
        if (positions == nullptr && velocities == nullptr) return;
        const World world(flock->scene());
        requireRoomFor(flock->simulation().count(), room, "boids");
        readMotion<Number>(flock->simulation().flock(), world, {positions, stride, world.dimensions},
                           {velocities, stride, world.dimensions});
    });
}

/// Checks the length of the caller's arrays, and returns a copy of the boids to write them over.
Flock boidsToWrite(murmur_flock& flock, std::uint32_t count) {
    if (count != flock.simulation().count())
        throw InputError("the arrays hold {} boids, and the flock has {}", count, flock.simulation().count());
    return flock.simulation().flock();
}

template <class Number>
void writeMotion(const murmur_flock& flock, Flock& boids, const Number* positions, const Number* velocities,
                 std::size_t stride) {
    const World world(flock.scene());
    writeMotion<Number>(boids, world, {positions, stride, world.dimensions},
                        {velocities, stride, world.dimensions}, flock.notify());
}

template <class Number>
murmur_status writeNumbers(murmur_flock* flock, const Number* positions, const Number* velocities,
                           std::size_t stride, std::uint32_t count) {
    return withFlock(flock, [&] {
        Flock boids = boidsToWrite(*flock, count);
        writeMotion(*flock, boids, positions, velocities, stride);
        flock->write(std::move(boids));
    });
}

void writeCells(CellState& cells, const Scene& scene, const murmur_boids& given) {
    if (given.cells == nullptr) return;
    if (!scene.hasCells()) throw InputError("the scene has no cells; its rule needs a struct Cell");
    if (given.cell_count != cells.grid.count())
        throw InputError("the arrays hold {} cells, and the grid has {}", given.cell_count,
                         cells.grid.count());
    for (int field = 0; field < cells.grid.fields; ++field) {
        const rule::NamedNumber& named = scene.cellFields()[field];
        for (std::size_t cell = 0; given.cells[field] != nullptr && cell < given.cell_count; ++cell) {
            const double number = given.cells[field][cell];
            if (!(std::abs(number) <= named.largest))
                throw InputError("a cell's '{}' takes numbers up to {:g} in size, not {}", named.name,
                                 named.largest, number);
            cells.field(field)[cell] = rule::realBitsOf(number);
        }
    }
}

murmur_boids knownBoids(const murmur_boids* boids) {
    constexpr std::size_t kFirstSize = offsetof(murmur_boids, memory) + sizeof(void*);
    return knownOptions(nonNull(boids, "boids"), kFirstSize, "murmur_default_boids");
}

}  // namespace
}  // namespace murmur

using namespace murmur;

murmur_status murmur_read(murmur_flock* flock, float* positions, float* velocities, uint32_t most_boids) {
    return readNumbers(flock, positions, velocities, 0, most_boids);
}

murmur_status murmur_read_floats(murmur_flock* flock, float* positions, float* velocities, size_t stride,
                                 uint32_t most_boids) {
    return readNumbers(flock, positions, velocities, stride, most_boids);
}

murmur_status murmur_read_doubles(murmur_flock* flock, double* positions, double* velocities, size_t stride,
                                  uint32_t most_boids) {
    return readNumbers(flock, positions, velocities, stride, most_boids);
}

murmur_status murmur_read_integers(murmur_flock* flock, uint32_t* species, uint32_t* rests, size_t stride,
                                   uint32_t most_boids) {
    return withFlock(flock, [&] {
        if (species == nullptr && rests == nullptr) return;
        requireRoomFor(flock->simulation().count(), most_boids, "boids");
        readIntegers(flock->simulation().flock(), {species, stride, 1}, {rests, stride, 1});
    });
}

murmur_status murmur_read_ids(murmur_flock* flock, uint32_t* ids, size_t stride, uint32_t most_boids) {
    return withFlock(flock, [&] {
        const Flock& boids = flock->simulation().roster();
        requireRoomFor(boids.count(), most_boids, "boids");
        const BoidArray<uint32_t> array(nonNull(ids, "ids"), stride, 1);
        for (uint32_t index = 0, count = boids.count(); index < count; ++index)
            array.set(index, 0, boids.ids[index]);
    });
}

murmur_status murmur_read_colors(murmur_flock* flock, float* colors, size_t stride, uint32_t most_boids) {
    return withFlock(flock, [&] {
        requireRoomFor(flock->simulation().count(), most_boids, "boids");
        const BoidArray<float> array(nonNull(colors, "colors"), stride, 4);
        const std::vector<Rgb> drawn = drawnColorsOf(flock->simulation());
        std::vector<Paint> paints;
        if (flock->scene().isColoredByRule() && flock->scene().program()->hasOpacity)
            paintByRule(flock->simulation().inputs(), flock->simulation().flock(), paints);
        for (uint32_t index = 0; index < drawn.size(); ++index) {
            const float opacity = paints.empty() ? 1 : paints[index].channel(3);
            for (int channel = 0; channel < 4; ++channel)
                array.set(index, channel, channel < 3 ? drawn[index][channel] : opacity);
        }
    });
}

const char* murmur_memory_type(const murmur_flock* flock, uint32_t index) {
    if (flock == nullptr) return nullptr;
    return flock->peek([&](const Simulation& run) -> const char* {
        const std::span<const rule::NamedNumber> memory = run.scene().memory();
        if (index >= memory.size()) return nullptr;
        if (memory[index].type == rule::Scalar::Real) return "float";
        if (memory[index].type == rule::Scalar::Word) return "uint";
        return memory[index].type == rule::Scalar::Int ? "int" : "bool";
    });
}

const char* murmur_memory_name(murmur_flock* flock, uint32_t index) {
    // The work may run on another thread, which has a `given` of its own.
    thread_local std::string given;
    std::string name;
    if (flock == nullptr) return nullptr;
    withFlock(flock, [&] {
        if (index < flock->scene().memory().size()) name = flock->scene().memory()[index].name;
    });
    given = std::move(name);
    return given.empty() ? nullptr : given.c_str();
}

murmur_status murmur_read_memory(murmur_flock* flock, uint32_t index, double* numbers, size_t stride,
                                 uint32_t most_boids) {
    return withFlock(flock, [&] {
        const std::span<const rule::NamedNumber> memory = flock->scene().memory();
        if (index >= memory.size())
            throw InputError("there is no number {} in the boids' memory; they have {}, numbered from 0",
                             index, memory.size());
        requireRoomFor(flock->simulation().count(), most_boids, "boids");
        const BoidArray<double> array(nonNull(numbers, "numbers"), stride, 1);
        const Flock& boids = flock->simulation().flock();
        for (std::uint32_t boid = 0; boid < boids.count(); ++boid)
            array.set(boid, 0, rule::numberIn(memory[index].type, boids[boid].state[index]));
    });
}

const char* murmur_cell_name(const murmur_flock* flock, uint32_t index) {
    thread_local std::string given;
    if (flock == nullptr) return nullptr;
    given = flock->peek([&](const Simulation& run) {
        return index < run.scene().cellFields().size() ? run.scene().cellFields()[index].name : "";
    });
    return given.empty() ? nullptr : given.c_str();
}

uint32_t murmur_cells_along(const murmur_flock* flock, uint32_t axis) {
    if (flock == nullptr || axis > 2) return 0;
    return flock->peek([&](const Simulation& run) { return run.scene().cellLayout().counts[axis]; });
}

murmur_status murmur_read_cells(murmur_flock* flock, uint32_t index, double* numbers, size_t most_cells) {
    return withFlock(flock, [&] {
        const CellLayout grid = flock->scene().cellLayout();
        if (std::cmp_greater_equal(index, grid.fields))
            throw InputError("there is no number {} in the cells; they have {}, numbered from 0", index,
                             grid.fields);
        requireRoomFor(grid.count(), most_cells, "cells");
        std::ranges::transform(flock->simulation().flock().cells.field(index), nonNull(numbers, "numbers"),
                               [](std::uint32_t word) { return std::bit_cast<float>(word); });
    });
}

murmur_status murmur_write_floats(murmur_flock* flock, const float* positions, const float* velocities,
                                  size_t stride, uint32_t boids) {
    return writeNumbers(flock, positions, velocities, stride, boids);
}

murmur_status murmur_write_doubles(murmur_flock* flock, const double* positions, const double* velocities,
                                   size_t stride, uint32_t boids) {
    return writeNumbers(flock, positions, velocities, stride, boids);
}

murmur_status murmur_write(murmur_flock* flock, const murmur_boids* boids) {
    return withFlock(flock, [&] {
        const murmur_boids given = knownBoids(boids);
        Flock changed = boidsToWrite(*flock, given.count);
        writeMotion(*flock, changed, given.positions, given.velocities, 0);
        writeSpecies(changed, flock->scene(), given.species);
        writeMemory(changed, flock->scene(), given.memory);
        writeCells(changed.cells, flock->scene(), given);
        flock->write(std::move(changed));
    });
}

murmur_status murmur_add(murmur_flock* flock, const murmur_boids* boids) {
    return withFlock(flock, [&] {
        const murmur_boids given = knownBoids(boids);
        if (given.cells != nullptr) throw InputError("cells are written with murmur_write(), and not added");
        if (given.count == 0) return;
        if (given.count > kMaxBoids)
            throw InputError("a flock holds at most {} boids", withCommas(kMaxBoids));
        Flock added(BoidShape::of(flock->scene()), given.count);
        writeMotion(*flock, added, nonNull(given.positions, "positions"), given.velocities, 0);
        writeSpecies(added, flock->scene(), given.species);
        added = flock->started(std::move(added), given.velocities != nullptr);
        writeMemory(added, flock->scene(), given.memory);
        flock->changeBoids(AddBoids{std::move(added)});
    });
}

murmur_status murmur_spawn(murmur_flock* flock, const double* center, double radius, uint32_t count,
                           uint32_t species) {
    return withFlock(flock, [&] {
        flock->spawn(
            {pointOf(center, "center", flock->scene().dimensions()), radiusOf(radius), count, species});
    });
}

murmur_status murmur_remove(murmur_flock* flock, const uint32_t* indices, uint32_t count) {
    return withFlock(flock, [&] {
        if (count > 0) flock->changeBoids(RemoveBoids{{nonNull(indices, "indices"), indices + count}});
    });
}

murmur_status murmur_neighbors(murmur_flock* flock, const double* point, double radius, uint32_t* indices,
                               uint32_t most, uint32_t* count) {
    return withFlock(flock, [&] {
        if (most > 0) nonNull(indices, "indices");
        const auto found =
            flock->neighbors(pointOf(point, "point", flock->scene().dimensions()), radiusOf(radius));
        *nonNull(count, "count") = static_cast<uint32_t>(found.size());
        requireRoomFor(found.size(), most, "neighbours");
        std::ranges::copy(found, indices);
    });
}
