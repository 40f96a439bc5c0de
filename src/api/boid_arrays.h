#pragma once

// Copies numbers between a flock and a caller's own arrays.

#include <cstring>

#include "base/messages.h"
#include "step/flock.h"

namespace murmur {

/// The caller's array has too little room.
class TooShort : public ErrorOfKind<TooShort> {
public:
    using ErrorOfKind::ErrorOfKind;
};

/// Throws TooShort. `things` names what is counted.
void requireRoomFor(std::size_t needed, std::size_t room, const char* things);
/// Reads a point from the caller's argument `name`. Throws InputError.
Point pointOf(const double* numbers, const char* name, int dimensions);

/// A view of a few numbers for each boid, `stride` bytes apart and perhaps not aligned. It may be null.
template <class Number>
class BoidArray {
public:
    /// A stride of 0 packs them.
    BoidArray(Number* first, std::size_t stride, int numbersEach)
        : bytes_(reinterpret_cast<Byte*>(first)), stride_(stride) {
        const std::size_t packed = numbersEach * sizeof(Number);
        if (stride == 0) stride_ = packed;
        if (stride_ < packed || stride_ > PTRDIFF_MAX / kMaxBoids)
            throw InputError("a stride of {} cannot hold {} bytes a boid; it is in bytes", stride, packed);
    }

    explicit operator bool() const { return bytes_ != nullptr; }

    [[nodiscard]] Number at(std::uint32_t index, int place) const {
        std::remove_const_t<Number> number;
        std::memcpy(&number, addressOf(index, place), sizeof number);
        return number;
    }
    void set(std::uint32_t index, int place, Number number) const {
        std::memcpy(addressOf(index, place), &number, sizeof number);
    }

private:
    using Byte = std::conditional_t<std::is_const_v<Number>, const char, char>;

    [[nodiscard]] Byte* addressOf(std::uint32_t index, int place) const {
        return bytes_ + index * stride_ + place * sizeof(Number);
    }

    Byte* bytes_;
    std::size_t stride_;
};

/// Number is float or double.
template <class Number>
void readMotion(const Flock& flock, const World& world, BoidArray<Number> positions,
                BoidArray<Number> velocities);
void readIntegers(const Flock& flock, BoidArray<std::uint32_t> species, BoidArray<std::uint32_t> rests);

/// Skips each number that equals what a read would give. Throws InputError, perhaps part way through.
template <class Number>
void writeMotion(Flock& flock, const World& world, BoidArray<const Number> positions,
                 BoidArray<const Number> velocities, const Notify& notify);

/// These two throw InputError, perhaps with some boids changed. `columns` has an array or a null for each
/// number of the scene's memory.
void writeSpecies(Flock& flock, const Scene& scene, const std::uint32_t* species);
void writeMemory(Flock& flock, const Scene& scene, const double* const* columns);

/// Throws InputError unless a boid could be put there. `what` names it.
void requirePlace(const World& world, const Point& place, std::string_view what, const Notify& notify);

/// Replaces `indices` with those of the boids within `radius`, lowest first.
void findNeighbors(const Flock& flock, const World& world, const Point& point, double radius,
                   std::vector<std::uint32_t>& indices);

}  // namespace murmur
