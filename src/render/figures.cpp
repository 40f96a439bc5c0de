#include "render/figures.h"

#include <map>

namespace murmur {
namespace {

Figure figureOf(const Appearance& appearance) {
    const Corners corners = appearance.corners();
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
    return {appearance.outline,
            appearance.mesh,
            device::Buffer(distinct, device::Texel::Vec4),
            cornerCount,
            device::Buffer(elements, device::Texel::Uint),
            static_cast<int>(corners.size()),
            silhouettesOf(corners)};
}

}  // namespace

void fitFigures(std::vector<Figure>& figures, const Scene& scene, std::size_t mostVertices) {
    for (Figure& figure : figures) figure.species = 0;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        Appearance wanted = Appearance::of(scene, species);
        if (wanted.shape != Appearance::Shape::Triangle) continue;
        if (wanted.mesh && std::get<Mesh>(*wanted.mesh).corners.size() / 3 * scene.capacity() > mostVertices)
            wanted.mesh = nullptr;
        auto figure = std::ranges::find_if(figures, [&](const Figure& known) {
            return known.outline == wanted.outline && known.mesh == wanted.mesh;
        });
        if (figure == figures.end()) figure = figures.insert(figure, figureOf(wanted));
        figure->species |= 1U << species;
    }
    std::erase_if(figures, [](const Figure& figure) { return figure.species == 0; });
}

}  // namespace murmur
