#pragma once

// Tagged sections, so that a format can grow: a count, and then for each a 4-letter tag, a size and its
// bytes. A reader skips one that it does not know if its tag starts in lower case. Any other it must refuse.

#include <functional>
#include <map>

#include "base/bytes.h"

namespace murmur {

inline bool maySkip(std::string_view tag) {
    return tag[0] >= 'a' && tag[0] <= 'z';
}

/// For a part of a file that only a later version could have written.
InputError unknownPart(std::string_view what);

struct Section {
    std::string_view tag;
    std::function<void(ByteWriter&)> write;
};

void putSections(ByteWriter& out, const std::vector<Section>& sections);

class Sections {
public:
    /// In format version 1 there are no tags. The contents follow each other in `in`, so they must be asked
    /// for in that order, and has() is false.
    Sections(ByteReader& in, std::initializer_list<std::string_view> known);

    [[nodiscard]] bool has(std::string_view tag) const { return found_.contains(tag); }
    /// Throws InputError if it is missing.
    ByteReader& operator[](std::string_view tag);

private:
    ByteReader& whole_;
    std::map<std::string_view, ByteReader> found_;
};

}  // namespace murmur
