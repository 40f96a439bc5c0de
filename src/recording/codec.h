#pragma once

// The binary encodings that .flock files and network messages share; see docs/formats.md. Decoded data passes
// the same checks as a scene file. Keys are stored by name, so the parameter table may grow.

#include <string>

#include "base/bytes.h"
#include "scene/attachment.h"
#include "sim/simulation.h"

namespace murmur {

void encode(ByteWriter& out, const Command& command);
Command decodeCommand(ByteReader& in);

void encode(ByteWriter& whole, const Scene& scene);
Scene decodeScene(ByteReader& in);

/// These carry their layout, because a command has no scene to say what a boid holds. Ids are left out.
void encode(ByteWriter& out, const Flock& boids);
Flock decodeBoids(ByteReader& in);
void encode(ByteWriter& out, const CellState& cells);
CellState decodeCells(ByteReader& in);

void encode(ByteWriter& whole, const Snapshot& snapshot);
Snapshot decodeSnapshot(ByteReader& in);

/// This many bytes exceed any snapshot that the limits allow.
constexpr std::size_t kLargestSnapshot = std::size_t{2} << 30;

void encode(ByteWriter& out, const Attachment& attachment);
/// Throws InputError for any content that importing a file could not have produced.
SharedAttachment decodeAttachment(ByteReader& in);

/// Both use zstd. Decompression allocates only as real data arrives, and refuses more than `mostBytes`.
std::string compress(std::string_view bytes);
std::string decompress(std::string_view bytes, std::size_t mostBytes);

/// Strips the author's folders from the names of attached files, for a .flock file or a guest. Two files with
/// the same name get distinct names, which stay fixed for the life of this object.
class PortableNames {
public:
    Scene of(Scene scene);
    Command of(Command command);

private:
    std::string nameOf(const std::string& path);
    void rename(Assignment& change);

    std::map<std::string, std::string> byPath_;
    std::set<std::string> taken_;
};

}  // namespace murmur
