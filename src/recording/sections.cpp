#include "recording/sections.h"

#include <algorithm>

#include "base/text.h"

namespace murmur {

InputError unknownPart(std::string_view what) {
    return InputError("it has {} that this version does not know", what).about(Cause::UnknownName);
}

void putSections(ByteWriter& out, const std::vector<Section>& sections) {
    out.putCount(sections.size());
    for (const Section& section : sections) {
        ByteWriter content;
        section.write(content);
        out.bytes += section.tag;
        out.putArray(content.bytes);
    }
}

Sections::Sections(ByteReader& in, std::initializer_list<std::string_view> known) : whole_(in) {
    if (in.version() == 1) return;
    for (std::uint64_t left = in.getCount(); left > 0; --left) {
        const std::string_view tag = in.take(4);
        const ByteReader content = in.getPart();
        if (std::ranges::count(known, tag) > 0) {
            found_.emplace(tag, content);
        } else if (!maySkip(tag)) {
            throw unknownPart(fmt::format("a section '{}'", printable(tag)));
        }
    }
}

ByteReader& Sections::operator[](std::string_view tag) {
    if (whole_.version() == 1) return whole_;
    if (!has(tag)) throw InputError("it lacks its section '{}'", tag);
    return found_.at(tag);
}

}  // namespace murmur
