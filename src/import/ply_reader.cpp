#include "import/meshes.h"

#include <rply.h>
#include <rplyfile.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

/// Receives RPly's calls. Those come from C, so a failure is noted and not thrown.
struct PlyContents {
    std::vector<Point> vertices;
    std::vector<double> indices;
    std::vector<std::size_t> faceSizes;
    std::string failure;

    static void fail(p_ply ply, const char* message) {
        void* contents = nullptr;
        ply_get_ply_user_data(ply, &contents, nullptr);
        std::string& failure = static_cast<PlyContents*>(contents)->failure;
        if (failure.empty()) failure = message;
    }

    static int addCoordinate(p_ply_argument argument) {
        void* contents = nullptr;
        long axis = 0;
        long vertex = 0;
        ply_get_argument_user_data(argument, &contents, &axis);
        ply_get_argument_element(argument, nullptr, &vertex);
        std::vector<Point>& vertices = static_cast<PlyContents*>(contents)->vertices;
        vertices.resize(vertex + 1);
        vertices.back()[axis] = ply_get_argument_value(argument);
        return 1;
    }

    static int addIndex(p_ply_argument argument) {
        void* data = nullptr;
        long length = 0;
        long place = 0;
        ply_get_argument_user_data(argument, &data, nullptr);
        ply_get_argument_property(argument, nullptr, &length, &place);
        PlyContents& contents = *static_cast<PlyContents*>(data);
        if (length < 3) return 1;
        // A list's first call gives its length.
        if (place < 0) contents.faceSizes.push_back(length);
        if (place >= 0) contents.indices.push_back(ply_get_argument_value(argument));
        return 1;
    }
};

/// RPly would count through an element that has no properties, however many the header claims.
bool hasEndlessElement(p_ply ply) {
    for (p_ply_element element = ply_get_next_element(ply, nullptr); element != nullptr;
         element = ply_get_next_element(ply, element)) {
        long count = 0;
        ply_get_element_info(element, nullptr, &count);
        if (count > 0 && ply_get_next_property(element, nullptr) == nullptr) return true;
    }
    return false;
}

PlyContents contentsOfPly(std::FILE* file) {
    PlyContents contents;
    const auto damaged = [&] {
        return InputError("the PLY file is damaged or cut short: {}", printable(contents.failure, 200));
    };
    const std::unique_ptr<t_ply_, decltype(&ply_close)> ply(
        ply_open_from_file(file, PlyContents::fail, 0, &contents), ply_close);
    if (!ply || ply_read_header(ply.get()) == 0) throw damaged();
    if (hasEndlessElement(ply.get()))
        throw InputError("the PLY file is damaged: an element has no properties");
    long faces = 0;
    for (const char* name : {"vertex_indices", "vertex_index"}) {
        if (faces == 0) faces = ply_set_read_cb(ply.get(), "face", name, PlyContents::addIndex, &contents, 0);
    }
    if (faces <= 0) return {};
    requireFewTriangles(faces);
    long axis = 0;
    for (const char* name : {"x", "y", "z"}) {
        if (ply_set_read_cb(ply.get(), "vertex", name, PlyContents::addCoordinate, &contents, axis++) == 0)
            throw InputError("the PLY file's vertices have no {}", name);
    }
    if (ply_read(ply.get()) == 0) throw damaged();
    return contents;
}

/// Returns the file as RPly wants it: with no byte-order mark, and only known lines in its header.
std::string plainPly(std::string_view bytes) {
    constexpr std::string_view kHeaderEnd = "end_header";
    const bool isBinary =
        bytes.substr(0, bytes.find(kHeaderEnd)).find("format binary") != std::string_view::npos;
    std::string text = isBinary ? std::string(bytes) : decodeText(std::string(bytes));
    if (!isBinary) std::ranges::replace(text, '\r', '\n');
    const std::size_t end = text.find('\n', text.find(kHeaderEnd));
    if (!trimmed(text).starts_with("ply")) throw InputError("not a PLY file: it does not start with 'ply'");
    if (end == std::string::npos) throw InputError("the PLY file is cut short in its header");
    std::string header = "ply\n";
    for (std::string_view line : split(std::string_view(text).substr(0, end), '\n')) {
        line = trimmed(line);
        if (isAmong(line.substr(0, line.find_first_of(" \t")), "format element property end_header"))
            header.append(line) += '\n';
    }
    return text.replace(0, end + 1, header);
}

}  // namespace

std::vector<float> decodePly(std::string_view bytes) {
    // RPly reads only from a file.
    const std::string plain = plainPly(bytes);
    const platform::File file = platform::createTemporary();
    if (!file || std::fwrite(plain.data(), 1, plain.size(), file.get()) != plain.size() ||
        std::fseek(file.get(), 0, SEEK_SET) != 0)
        throw RunError("cannot keep a PLY in a temporary file: {}", std::strerror(errno));
    const PlyContents contents = contentsOfPly(file.get());
    requireFewTriangles(contents.indices.size() - 2 * contents.faceSizes.size());
    std::vector<Point> points;
    for (const double index : contents.indices) {
        const bool exists = index >= 0 && index < static_cast<double>(contents.vertices.size());
        if (!exists)
            throw InputError("a face uses vertex {}, but there are {}", index, contents.vertices.size());
        points.push_back(contents.vertices[static_cast<std::size_t>(index)]);
    }
    return triangulated(points, contents.faceSizes);
}

}  // namespace murmur
