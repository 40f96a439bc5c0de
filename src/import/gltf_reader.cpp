#include "import/meshes.h"

#include <cgltf.h>

#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <list>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr std::uint64_t kLargestBuffersMiB = 256;
constexpr std::size_t kMaxGltfNodes = 10'000;
constexpr std::size_t kMaxGltfElements = 1 << 23;

void requireSuccess(cgltf_result result) {
    if (result == cgltf_result_success) return;
    if (result == cgltf_result_legacy_gltf) throw InputError("it is glTF 1; export it as glTF 2");
    if (result == cgltf_result_data_too_short) throw InputError("the glTF file is damaged or cut short");
    throw InputError("not a glTF file, or it is damaged");
}

void requireUncompressed(const cgltf_data& gltf) {
    for (const std::string_view name : std::span(gltf.extensions_required, gltf.extensions_required_count)) {
        if (name.ends_with("_compression"))
            throw InputError("its meshes need {}; export it without compression", printable(name));
    }
}

/// Within these limits, the sums and products of cgltf_validate() cannot overflow.
void requireModestSizes(const cgltf_data& gltf) {
    const auto require = [](std::size_t number, std::uint64_t limit) {
        if (number > limit)
            throw InputError(
                "the glTF file is damaged or too large: it has a size of {}, and the limit is {}",
                withCommas(number), withCommas(limit));
    };
    constexpr std::uint64_t kBytes = kLargestBuffersMiB << 20;
    constexpr std::size_t kLongestStride = 252;
    require(gltf.nodes_count, kMaxGltfNodes);
    std::uint64_t total = 0;
    for (const cgltf_buffer& buffer : std::span(gltf.buffers, gltf.buffers_count)) {
        require(buffer.size, kBytes);
        require(total += buffer.size, kBytes);
    }
    for (const cgltf_buffer_view& view : std::span(gltf.buffer_views, gltf.buffer_views_count))
        require(std::max(view.offset, view.size), kBytes);
    for (const cgltf_accessor& accessor : std::span(gltf.accessors, gltf.accessors_count)) {
        const cgltf_accessor_sparse& sparse = accessor.sparse;
        require(std::max(accessor.count, sparse.count), kMaxGltfElements);
        require(std::max({accessor.offset, sparse.indices_byte_offset, sparse.values_byte_offset}), kBytes);
        require(accessor.stride, kLongestStride);
    }
}

/// Finds a file that a .gltf names. A stranger's model must not make murmur read anything else.
Path fileWithin(const Path& folder, std::string uri) {
    uri.resize(cgltf_decode_uri(uri.data()));
    const auto refuse = [&] {
        return InputError("it names '{}', which is not in its own folder; export it as one .glb",
                          printable(uri));
    };
    const auto leaves = [](const Path& relative) { return relative.empty() || *relative.begin() == ".."; };
    std::string name = uri;
    std::ranges::replace(name, '\\', '/');
    if (!isUtf8(name, name.size()) || name.find_first_of(std::string_view(":\0", 2)) != std::string::npos ||
        name.starts_with('/') || leaves(Path(name).lexically_normal()))
        throw refuse();
    Path file = folder / name;
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file, absent))
        throw InputError("it needs the file '{}' beside it, which is missing", printable(uri));
    // This follows links.
    if (leaves(std::filesystem::relative(file, folder, absent))) throw refuse();
    return file;
}

/// Gives each buffer its bytes. The result holds those that came from other files.
std::list<std::string> loadBuffers(cgltf_data& gltf, const Path& folder) {
    std::list<std::string> files;
    const std::span buffers(gltf.buffers, gltf.buffers_count);
    for (cgltf_buffer& buffer : buffers) {
        if (buffer.uri == nullptr || std::string_view(buffer.uri).starts_with("data:")) continue;
        std::string& bytes = files.emplace_back(readStartOf(fileWithin(folder, buffer.uri), buffer.size));
        if (bytes.size() < buffer.size) throw InputError("its file '{}' is cut short", printable(buffer.uri));
        buffer.data = bytes.data();
    }
    const cgltf_options options{};
    requireSuccess(cgltf_load_buffers(&options, &gltf, nullptr));
    return files;
}

/// Returns the nodes of the file's default scene, or every node if it has no scene.
std::vector<const cgltf_node*> shownNodesOf(const cgltf_data& gltf) {
    const cgltf_scene* scene = gltf.scene != nullptr   ? gltf.scene
                               : gltf.scenes_count > 0 ? gltf.scenes
                                                       : nullptr;
    std::vector<const cgltf_node*> shown;
    for (const cgltf_node& node : std::span(gltf.nodes, gltf.nodes_count)) {
        const cgltf_node* root = &node;
        while (root->parent != nullptr) root = root->parent;
        if (node.mesh != nullptr &&
            (scene == nullptr || std::ranges::count(std::span(scene->nodes, scene->nodes_count), root) > 0))
            shown.push_back(&node);
    }
    return shown;
}

template <class Element>
std::vector<Element> unpacked(const cgltf_accessor& accessor) {
    constexpr std::size_t kNumbersEach = sizeof(Element) / sizeof(float);
    std::vector<Element> elements(accessor.count);
    const std::size_t numbers = kNumbersEach * elements.size();
    if (numbers == 0 || cgltf_num_components(accessor.type) != kNumbersEach ||
        cgltf_accessor_unpack_floats(&accessor, glm::value_ptr(elements[0]), numbers) != numbers)
        requireSuccess(cgltf_result_invalid_gltf);
    return elements;
}

glm::mat4 worldFrom(const cgltf_node& node) {
    glm::mat4 matrix;
    cgltf_node_transform_world(&node, glm::value_ptr(matrix));
    return matrix;
}

/// Returns where a primitive's vertices are at rest. A skinned one goes by its joints, and not by its node.
std::vector<glm::vec3> placedVertices(const cgltf_node& node, const cgltf_primitive& primitive,
                                      const cgltf_accessor& positions) {
    std::vector<glm::vec3> vertices = unpacked<glm::vec3>(positions);
    const cgltf_accessor* joints = cgltf_find_accessor(&primitive, cgltf_attribute_type_joints, 0);
    const cgltf_accessor* weights = cgltf_find_accessor(&primitive, cgltf_attribute_type_weights, 0);
    if (node.skin == nullptr || joints == nullptr || weights == nullptr) {
        const glm::mat4 matrix = worldFrom(node);
        for (glm::vec3& vertex : vertices) vertex = matrix * glm::vec4(vertex, 1);
        return vertices;
    }
    const cgltf_skin& skin = *node.skin;
    std::vector<glm::mat4> bones(skin.joints_count, glm::mat4(1));
    if (skin.inverse_bind_matrices != nullptr) bones = unpacked<glm::mat4>(*skin.inverse_bind_matrices);
    bones.resize(std::min(bones.size(), skin.joints_count));
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        bones[bone] = worldFrom(*skin.joints[bone]) * bones[bone];
    const std::vector<glm::vec4> chosen = unpacked<glm::vec4>(*joints);
    const std::vector<glm::vec4> shares = unpacked<glm::vec4>(*weights);
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        glm::vec4 sum(0);
        for (int influence = 0; influence < 4; ++influence) {
            const float bone = chosen[index][influence];
            if (bone >= 0 && bone < static_cast<float>(bones.size()))
                sum += shares[index][influence] *
                       (bones[static_cast<std::size_t>(bone)] * glm::vec4(vertices[index], 1));
        }
        if (sum.w > 0) vertices[index] = sum / sum.w;
    }
    return vertices;
}

std::size_t trianglesIn(const cgltf_primitive& primitive) {
    const cgltf_accessor* positions = cgltf_find_accessor(&primitive, cgltf_attribute_type_position, 0);
    if (positions == nullptr) return 0;
    const std::size_t corners = (primitive.indices != nullptr ? primitive.indices : positions)->count;
    if (primitive.type == cgltf_primitive_type_triangles) return corners / 3;
    const bool sharesCorners = primitive.type == cgltf_primitive_type_triangle_strip ||
                               primitive.type == cgltf_primitive_type_triangle_fan;
    return sharesCorners && corners > 2 ? corners - 2 : 0;
}

/// Returns where a triangle's corners stand among its primitive's indices.
std::array<std::size_t, 3> cornersOfTriangle(cgltf_primitive_type type, std::size_t at) {
    if (type == cgltf_primitive_type_triangles) return {3 * at, 3 * at + 1, 3 * at + 2};
    if (type == cgltf_primitive_type_triangle_fan) return {at + 1, at + 2, 0};
    return {at, at + 1 + at % 2, at + 2 - at % 2};
}

void addTriangles(const cgltf_node& node, const cgltf_primitive& primitive, std::vector<float>& corners) {
    const std::vector<glm::vec3> vertices =
        placedVertices(node, primitive, *cgltf_find_accessor(&primitive, cgltf_attribute_type_position, 0));
    for (std::size_t triangle = 0, count = trianglesIn(primitive); triangle < count; ++triangle) {
        for (const std::size_t place : cornersOfTriangle(primitive.type, triangle)) {
            const std::size_t index =
                primitive.indices != nullptr ? cgltf_accessor_read_index(primitive.indices, place) : place;
            if (index >= vertices.size()) throw InputError("a face uses a vertex that does not exist");
            corners.insert(corners.end(), {vertices[index].x, vertices[index].y, vertices[index].z});
        }
    }
}

}  // namespace

std::vector<float> decodeGltf(std::string_view bytes, const Path& folder) {
    const std::string text = bytes.starts_with("glTF") ? "" : decodeText(std::string(bytes));
    if (!text.empty()) bytes = text;
    const cgltf_options options{};
    cgltf_data* parsed = nullptr;
    requireSuccess(cgltf_parse(&options, bytes.data(), bytes.size(), &parsed));
    const std::unique_ptr<cgltf_data, decltype(&cgltf_free)> gltf(parsed, cgltf_free);
    requireUncompressed(*gltf);
    requireModestSizes(*gltf);
    // Once the buffers are there, validation reads from them, so their bounds are checked first.
    requireSuccess(cgltf_validate(parsed));
    const std::list<std::string> files = loadBuffers(*gltf, folder);
    requireSuccess(cgltf_validate(parsed));

    std::vector<std::pair<const cgltf_node*, const cgltf_primitive*>> parts;
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    for (const cgltf_node* node : shownNodesOf(*gltf)) {
        for (const cgltf_primitive& primitive :
             std::span(node->mesh->primitives, node->mesh->primitives_count)) {
            if (trianglesIn(primitive) == 0) continue;
            triangles += trianglesIn(primitive);
            vertices += primitive.attributes[0].data->count;
            if (triangles <= Mesh::kMaxTriangles) parts.emplace_back(node, &primitive);
        }
    }
    requireFewTriangles(triangles);
    if (vertices > kMaxGltfElements)
        throw InputError("the mesh has {} vertices; the limit is {}", withCommas(vertices),
                         withCommas(kMaxGltfElements));
    std::vector<float> corners;
    for (const auto& [node, primitive] : parts) addTriangles(*node, *primitive, corners);
    return corners;
}

}  // namespace murmur
