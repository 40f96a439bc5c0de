#include "render/figures.h"

#include <map>

#include "render/view_block.h"

namespace murmur {
namespace {

SharedAttachment attachmentNamed(const Scene& scene, const std::string& name) {
    const auto found = scene.attachments.find(name);
    return found == scene.attachments.end() ? nullptr : found->second;
}

Figure figureOf(const Outline* outline, const SharedAttachment& mesh) {
    const Corners corners = mesh ? cornersOf(std::get<Mesh>(*mesh)) : cornersOf(*outline);
    Corners distinct;
    std::vector<std::uint32_t> elements;
    std::map<std::array<float, 4>, std::size_t> indexOf;
    for (const glm::vec4& corner : corners) {
        const auto [entry, isNew] =
            indexOf.try_emplace({corner.x, corner.y, corner.z, corner.w}, distinct.size());
        if (isNew) distinct.push_back(corner);
        elements.push_back(entry->second);
    }
    const auto cornerCount = static_cast<int>(distinct.size());
    for (std::size_t i = corners.size(); i < corners.size() * batchOf(cornerCount); ++i)
        elements.push_back(elements[i - corners.size()] + cornerCount);
    return {outline,
            mesh,
            device::Buffer(distinct, device::Texel::Vec4),
            cornerCount,
            device::Buffer(elements, device::Texel::Uint),
            static_cast<int>(corners.size()),
            silhouettesOf(corners)};
}

}  // namespace

Appearance Appearance::of(const Scene& scene, std::size_t species) {
    // Species' keys read as their defaults in a scene's own settings.
    const Settings& own = scene.keysOf(species).own;
    const bool hasOwnShape = own[key::species_shape] != "auto";
    const std::string& shape = hasOwnShape ? own[key::species_shape] : scene[key::view_shape];
    const SharedAttachment ownMesh = attachmentNamed(scene, own[key::species_mesh]);
    Appearance appearance{draw::SHAPE_TRIANGLE, own[key::species_size], &outlineOf(shape), ownMesh};
    if (appearance.length == 0) appearance.length = scene[key::view_size];
    if (ownMesh && !hasOwnShape && scene.dimensions() == 3) return appearance;
    if (shape == "disc") appearance.shape = draw::SHAPE_DISC;
    if (shape == "none") appearance.shape = draw::SHAPE_NONE;
    if (!ownMesh && (!hasOwnShape || shape == "triangle"))
        appearance.mesh = attachmentNamed(scene, scene[key::view_mesh]);
    return appearance;
}

void fitFigures(std::vector<Figure>& figures, const Scene& scene, std::size_t mostVertices) {
    for (Figure& figure : figures) figure.species = 0;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        Appearance wanted = Appearance::of(scene, species);
        if (wanted.shape != draw::SHAPE_TRIANGLE) continue;
        if (wanted.mesh && std::get<Mesh>(*wanted.mesh).corners.size() / 3 * scene.capacity() > mostVertices)
            wanted.mesh = nullptr;
        if (wanted.mesh) wanted.outline = nullptr;
        auto figure = std::ranges::find_if(figures, [&](const Figure& known) {
            return known.outline == wanted.outline && known.mesh == wanted.mesh;
        });
        if (figure == figures.end()) figure = figures.insert(figure, figureOf(wanted.outline, wanted.mesh));
        figure->species |= 1U << species;
    }
    std::erase_if(figures, [](const Figure& figure) { return figure.species == 0; });
}

}  // namespace murmur
