// Reads trajectories from arrays, and from the NPY files that hold them.
#include <fmt/ranges.h>

#include <bit>
#include <cstring>

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"
#include "scene/parameters.h"
#include "tables/trajectories.h"

namespace murmur {
namespace {

/// Returns the text between two delimiters after a key in the header, which is a Python dictionary.
std::string_view entryOf(std::string_view header, std::string_view key, std::string_view opens,
                         std::string_view closes) {
    const std::size_t colon = header.find(':', header.find(key));
    const std::size_t first = header.find_first_of(opens, colon);
    const std::size_t last =
        first == std::string_view::npos ? first : header.find_first_of(closes, first + 1);
    if (last == std::string_view::npos) throw InputError("the array's header has no {}", key);
    return trimmed(header.substr(first + 1, last - first - 1));
}

struct NumberType {
    std::size_t bytes;
    double (*read)(const char* from, bool isSwapped);
};

template <class Number>
constexpr NumberType kTypeOf = {sizeof(Number), [](const char* from, bool isSwapped) {
                                    std::array<char, sizeof(Number)> bytes;
                                    std::memcpy(bytes.data(), from, bytes.size());
                                    if (isSwapped) std::ranges::reverse(bytes);
                                    return static_cast<double>(std::bit_cast<Number>(bytes));
                                }};

NumberType typeNamed(std::string_view name) {
    constexpr auto kTypes =
        std::to_array<std::pair<std::string_view, NumberType>>({{"f4", kTypeOf<float>},
                                                                {"f8", kTypeOf<double>},
                                                                {"i2", kTypeOf<std::int16_t>},
                                                                {"i4", kTypeOf<std::int32_t>},
                                                                {"i8", kTypeOf<std::int64_t>},
                                                                {"u2", kTypeOf<std::uint16_t>},
                                                                {"u4", kTypeOf<std::uint32_t>},
                                                                {"u8", kTypeOf<std::uint64_t>}});
    for (const auto& [code, type] : kTypes) {
        if (name.size() == 3 && name.ends_with(code)) return type;
    }
    if (name.ends_with('O')) {
        throw InputError(
            "it holds Python objects, as idtracker.ai's dictionary does. If you trust the file, save its "
            "'trajectories' as a plain array: numpy.save('plain.npy', numpy.load(FILE, "
            "allow_pickle=True).item()['trajectories'])");
    }
    throw InputError("its numbers are of the type '{}'; save them as float32 or float64", printable(name));
}

std::array<std::size_t, 3> shapeIn(std::string_view header) {
    const std::string_view text = entryOf(header, "shape", "(", ")");
    std::vector<std::size_t> sides;
    for (std::string_view side : split(text, ',')) {
        if (side.ends_with('L')) side.remove_suffix(1);
        const std::optional<double> number = parseNumber(trimmed(side));
        if (number && *number >= 0 && *number < 1e15) sides.push_back(static_cast<std::size_t>(*number));
    }
    if (sides.size() != 3)
        throw InputError("its shape is ({}), and must be (frames, animals, 2 or 3)", printable(text));
    return {sides[0], sides[1], sides[2]};
}

}  // namespace

Trajectories trajectoriesOfArray(const std::array<std::size_t, 3>& shape,
                                 std::function<double(std::size_t, std::size_t, std::size_t)> numberAt) {
    const std::size_t animals = shape[1];
    const std::size_t columns = shape[2];
    if (columns < 2 || columns == 5 || columns > 6) {
        throw InputError(
            "the shape is ({}), and must be (frames, animals, 2 or 3), or with velocities (frames, animals, "
            "4 or 6)",
            fmt::join(shape, ", "));
    }
    if (shape[0] == 0 || animals == 0 || animals > kMaxBoids) {
        throw InputError("the shape is ({}), and needs a frame and from 1 to {} animals",
                         fmt::join(shape, ", "), withCommas(kMaxBoids));
    }
    const std::size_t dimensions = columns > 3 ? columns / 2 : columns;
    Trajectories trajectories{static_cast<int>(dimensions), animals, columns > 3, true, columns > 3, {}, {}};
    for (std::size_t frame = 0; frame < shape[0]; ++frame)
        trajectories.frames.push_back({std::to_string(frame)});
    trajectories.fixesIn = [=, numberAt = std::move(numberAt)](std::size_t frame) {
        std::vector<Fix> fixes;
        for (std::uint32_t animal = 0; animal < animals; ++animal) {
            std::array<Point, 2> vectors{};
            for (std::size_t column = 0; column < columns; ++column) {
                const double number = numberAt(frame, animal, column);
                if (std::isfinite(number) && std::abs(number) > kLargestMeasured)
                    throw InputError("{} is too large to measure, in frame {}", number, frame);
                vectors[column / dimensions][column % dimensions] = std::isfinite(number) ? number : NAN;
            }
            if (std::ranges::none_of(vectors[0], [](double part) { return std::isnan(part); }))
                fixes.push_back({animal, vectors[0], vectors[1]});
        }
        return fixes;
    };
    return trajectories;
}

Trajectories decodeTrajectoryArray(std::string npy) {
    if (!npy.starts_with("\x93NUMPY")) throw InputError("it is not an NPY file; numpy.save writes one");
    const auto file = std::make_shared<const std::string>(std::move(npy));
    ByteReader in(*file);
    const bool isFirstVersion = in.take(8)[6] == 1;
    const std::string_view header =
        in.take(isFirstVersion ? in.get<std::uint16_t>() : in.get<std::uint32_t>());
    if (entryOf(header, "descr", ":", ",").starts_with('['))
        throw InputError("its items are records; save the positions as a plain array");
    const std::string_view typeName = entryOf(header, "descr", "'\"", "'\"");
    const NumberType type = typeNamed(typeName);
    const std::array<std::size_t, 3> shape = shapeIn(header);
    const double bytes = static_cast<double>(shape[0]) * static_cast<double>(shape[1]) *
                         static_cast<double>(shape[2] * type.bytes);
    const char* numbers = header.data() + header.size();
    if (bytes > static_cast<double>(file->data() + file->size() - numbers))
        throw InputError("it is cut short: its shape is ({})", fmt::join(shape, ", "));
    const bool isByColumn = entryOf(header, "fortran_order", ":", ",}") == "True";
    const bool isSwapped = typeName.starts_with('>');
    return trajectoriesOfArray(
        shape, [=, kept = file](std::size_t frame, std::size_t animal, std::size_t column) {
            const std::size_t index = isByColumn ? (column * shape[1] + animal) * shape[0] + frame
                                                 : (frame * shape[1] + animal) * shape[2] + column;
            return type.read(numbers + index * type.bytes, isSwapped);
        });
}

}  // namespace murmur
