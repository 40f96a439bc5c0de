#pragma once

// Tagged sections let a format grow. They are stored as a count, and then each one's 4-letter tag, size and
// bytes. A reader skips an unknown section if its tag starts in lower case, and otherwise refuses it.

#include <functional>
#include <map>

#include "base/bytes.h"

namespace murmur {

inline bool maySkip(std::string_view tag) {
    return tag[0] >= 'a' && tag[0] <= 'z';
}

/// Makes the error for a part of a file that only a later version could have written.
InputError unknownPart(std::string_view what);

/// Writes the number that says which alternative follows, and returns `out` for writing its content.
inline ByteWriter& putTag(ByteWriter& out, std::uint64_t tag) {
    out.putCount(tag);
    return out;
}

template <class Items, class PutOne>
void putEach(ByteWriter& out, const Items& items, const PutOne& putOne) {
    out.putCount(items.size());
    for (const auto& item : items) putOne(item);
}

template <class GetOne>
auto getEach(ByteReader& in, std::uint64_t most, const GetOne& getOne) {
    std::vector<decltype(getOne())> items;
    for (std::uint64_t left = in.getCount(most); left > 0; --left) items.push_back(getOne());
    return items;
}

struct Section {
    std::string_view tag;
    std::function<void(ByteWriter&)> write;
};

void putSections(ByteWriter& out, const std::vector<Section>& sections);

class Sections {
public:
    /// Format version 1 has no tags. Its contents follow each other in `in`, so they must be requested in
    /// that order, and has() is false.
    Sections(ByteReader& in, std::initializer_list<std::string_view> known);

    [[nodiscard]] bool has(std::string_view tag) const { return found_.contains(tag); }
    /// Throws InputError if the section is missing.
    ByteReader& operator[](std::string_view tag);

private:
    ByteReader& whole_;
    std::map<std::string_view, ByteReader> found_;
};

}  // namespace murmur
