#include "import/meshes.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

/// Removes comments and joins continued lines, because tinyobjloader understands neither after a face. Each
/// statement keeps the number of its last line.
std::string plainLines(std::string text) {
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    std::string plain;
    std::string statement;
    for (std::string_view line : split(text, '\n')) {
        line = trimmed(line.substr(0, line.find('#')));
        if (line.ends_with('\\')) {
            statement.append(line.substr(0, line.size() - 1)).append(" ");
        } else {
            plain.append(std::exchange(statement, {})).append(line);
        }
        plain += '\n';
    }
    return plain + statement;
}

/// Returns each face's number of corners, which tinyobjloader keeps in only a byte. It also validates the
/// lines, because that library reads a number that it cannot parse as 0.
std::vector<std::size_t> checkedFaceSizes(std::string_view text) {
    std::vector<std::size_t> sizes;
    std::size_t number = 0;
    double vertices = 0;
    std::pair<double, std::size_t> highest{0, 0};
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        std::string spaced(line);
        std::ranges::replace(spaced, '\t', ' ');
        std::vector<std::string_view> words = split(spaced, ' ');
        std::erase(words, "");
        if (words.empty() || (words[0] != "v" && words[0] != "f")) continue;
        const bool isVertex = words[0] == "v";
        bool valid = words.size() >= 4;
        for (std::size_t i = 1; valid && i < words.size(); ++i) {
            const std::optional<double> value = parseNumber(words[i].substr(0, words[i].find('/')));
            valid = value && std::abs(*value) < 1e30 && (isVertex || (*value != 0 && -*value <= vertices));
            if (valid && !isVertex) highest = std::max(highest, {*value, number});
        }
        if (!valid) {
            throw InputError(
                "line {}: '{}' must have {}", number, printable(line),
                isVertex ? "three numbers" : "three or more vertices that exist, numbered from 1");
        }
        vertices += isVertex ? 1 : 0;
        if (!isVertex) sizes.push_back(words.size() - 1);
    }
    if (highest.first > vertices)
        throw InputError("line {}: a face uses vertex {}, but there are {}", highest.second, highest.first,
                         vertices);
    return sizes;
}

}  // namespace

std::vector<float> decodeObj(std::string bytes) {
    const std::string text = plainLines(decodeText(std::move(bytes)));
    const std::vector<std::size_t> sizes = checkedFaceSizes(text);
    if (sizes.empty())
        throw InputError(
            "no faces found; a mesh must be a .glb, .gltf, .stl or .ply, or an OBJ file with 'v' and 'f' "
            "lines");
    const std::size_t cornerCount = std::reduce(sizes.begin(), sizes.end());
    requireFewTriangles(cornerCount - 2 * sizes.size());
    tinyobj::ObjReader reader;
    // tinyobjloader's own triangulation fills in the notch of a concave face.
    tinyobj::ObjReaderConfig config;
    config.triangulate = false;
    if (!reader.ParseFromString(text, "", config))
        throw InputError("not a valid OBJ file: {}", printable(trimmed(reader.Error()), 200));

    const std::vector<float>& vertices = reader.GetAttrib().vertices;
    std::vector<Point> points;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& index : shape.mesh.indices) {
            const std::size_t first = 3 * static_cast<std::size_t>(index.vertex_index);
            if (index.vertex_index < 0 || first >= vertices.size())
                throw InputError("a face uses a vertex that does not exist");
            points.push_back({vertices[first], vertices[first + 1], vertices[first + 2]});
        }
    }
    if (points.size() != cornerCount)
        throw InputError("not a valid OBJ file: some of its faces cannot be read");
    return triangulated(points, sizes);
}

std::string encodeMesh(const Mesh& mesh) {
    std::string text;
    for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
        text += fmt::format("v {} {} {}\n", mesh.corners[i], mesh.corners[i + 1], mesh.corners[i + 2]);
        if (i % 9 == 6) text += "f -3 -2 -1\n";
    }
    return text;
}

}  // namespace murmur
