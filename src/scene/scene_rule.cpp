// This part of Scene deals with a user's rule.
#include <fmt/ranges.h>

#include "base/text.h"
#include "scene/scene.h"

namespace murmur {

const SharedRule& Scene::rule() const {
    const auto* fromFile = attached<SharedRule>(key::rule_file);
    return fromFile != nullptr ? *fromFile : (*this)[key::rule_text];
}

const rule::Program* Scene::program() const {
    return model().isUsersRule && rule().rule ? rule().rule->find(dimensions(), ruleEdition()) : nullptr;
}

std::span<const Parameter> Scene::uniformKeys() const {
    return rule().rule ? rule().rule->keys(dimensions()) : std::span<const Parameter>();
}

std::span<const rule::NamedNumber> Scene::memory() const {
    if (program() != nullptr) return program()->memory;
    // Unlike a rule, a built-in model does not clamp its products.
    constexpr double kLargestState = 1e6;
    static const auto kNamedState = [] {
        std::array<std::vector<rule::NamedNumber>, kModels.size()> byModel;
        for (std::size_t index = 0; index < kModels.size(); ++index) {
            for (const std::string_view name : kModels[index].stateNames) {
                if (!name.empty())
                    byModel[index].push_back({std::string(name), rule::Scalar::Real, kLargestState});
            }
        }
        return byModel;
    }();
    return kNamedState[indexOfModel(model().name)];
}

int Scene::stateWords() const {
    return model().isUsersRule ? static_cast<int>(memory().size()) : model().stateWords;
}

bool Scene::isColoredByRule() const {
    return program() != nullptr && program()->hasColor && (*this)[key::view_color] == "id";
}

bool Scene::isPaintedByRule() const {
    return isColoredByRule() || (program() != nullptr && program()->hasSize);
}

bool Scene::ruleChoosesSpecies() const {
    return program() != nullptr && program()->choosesSpecies();
}

bool Scene::hasLife() const {
    return program() != nullptr && program()->acts.changesCount();
}

std::uint32_t Scene::capacity() const {
    constexpr std::int64_t kGrowth = 8;
    constexpr std::int64_t kLeast = 1 << 16;
    if (!hasLife()) return count();
    const std::int64_t given = (*this)[key::flock_capacity];
    return static_cast<std::uint32_t>(given > 0 ? given : std::clamp(kGrowth * count(), kLeast, kMaxBoids));
}

bool Scene::showsCells() const {
    return program() != nullptr && program()->hasCellColor && (*this)[key::view_cells] > 0;
}

bool Scene::hasNeighbors() const {
    return program() != nullptr ? program()->hasGather : model().hasNeighbors();
}

std::span<const rule::NamedNumber> Scene::cellFields() const {
    return program() != nullptr ? std::span(program()->cellFields) : std::span<const rule::NamedNumber>();
}

CellLayout Scene::cellLayout() const {
    if (!hasCells()) return {};
    const double given = (*this)[key::cells_size];
    const double side = given > 0 ? given : std::ranges::max(size()) / (dimensions() == 2 ? 256 : 64);
    Point counts = {1, 1, 1};
    for (int axis = 0; axis < dimensions(); ++axis)
        counts[axis] = std::max(std::round(size()[axis] / side), 1.0);
    const auto fields = static_cast<int>(cellFields().size());
    if (std::ranges::max(counts) > CellLayout::kLongestSide ||
        counts[0] * counts[1] * counts[2] * fields > CellLayout::kMaxNumbers) {
        throw InputError(
            "cells.size {} makes a grid of {:.7g} cells, with {} each; there can be {} along a side, and {} "
            "numbers "
            "in all, so make the cells larger",
            given, fmt::join(std::span(counts).first(dimensions()), " × "), counted(fields, "number"),
            withCommas(CellLayout::kLongestSide), withCommas(CellLayout::kMaxNumbers))
            .about(Cause::Other, "cells.size");
    }
    return {{static_cast<int>(counts[0]), static_cast<int>(counts[1]), static_cast<int>(counts[2])}, fields};
}

std::vector<SharedAttachment> Scene::pictures() const {
    std::vector<SharedAttachment> all;
    for (const Parameter& key : program() != nullptr ? uniformKeys() : std::span<const Parameter>()) {
        if (key.kind != Kind::File) continue;
        const auto& name = std::get<std::string>(value(key));
        const auto* picture = attachedAs<GreyImage>(name);
        if (!name.empty() && (picture == nullptr || picture->colors.empty()))
            throw InputError("{} names '{}', which did not come with the scene", key.key, printable(name))
                .about(Cause::Other, key.key);
        all.push_back(name.empty() ? nullptr : attachments.at(name));
    }
    return all;
}

void Scene::validateRule() const {
    if (!model().isUsersRule) return;
    if (!rule().rule)
        throw InputError("model = \"rule\" needs a rule; set rule.file to a .glsl file")
            .about(Cause::Other, "model");
    rule().rule->require(dimensions(), ruleEdition());
    if (const std::size_t words = uniformStrideOf(*this) * (speciesCount() + 1); words > RULE_WORDS) {
        throw InputError(
            "where species have values of their own, each has a copy of all the rule's uniforms, and with {} "
            "species there is room for {} numbers in each, not {}; index an array by self.species instead",
            speciesCount(), RULE_WORDS / 4 / (speciesCount() + 1) * 4 - 1, program()->uniformWords - 1);
    }
    if (count() > capacity())
        throw InputError("flock.count {} is more than flock.capacity {}; raise the capacity",
                         withCommas(count()), withCommas(capacity()))
            .about(Cause::Other, "flock.capacity");
    // These throw if the grid is too large, or a picture is missing.
    std::ignore = cellLayout();
    std::ignore = pictures();
}

Parameter Scene::parameterSetBy(const Assignment& change) {
    Parameter parameter = parameterAt(change.path);
    if (parameter.isUniform() && namesPicture(change.value)) {
        parameter.kind = Kind::File;
        parameter.initial = std::string();
    }
    return parameter;
}

Parameter Scene::knownParameterAt(std::string_view path) const {
    Parameter parameter = parameterAt(path);
    if (!parameter.isUniform() || !rule().rule) return parameter;
    Names known;
    for (const Parameter& uniform : uniformKeys()) {
        if (uniform.name == parameter.name) return uniform;
        known.push_back(uniform.key);
    }
    const std::string advice =
        known.empty() ? "it has none" : fmt::format("did you mean '{}'?", nearestWord(parameter.key, known));
    throw InputError("unknown key '{}': the rule has no such uniform; {}", printable(path), advice)
        .about(Cause::UnknownName, path);
}

void Scene::checkUniformAt(std::string_view path) {
    const Parameter parameter = parameterAt(path);
    if (!parameter.isUniform()) return;
    const Parameter known = knownParameterAt(path);
    Settings& holder = holderAt(path);
    try {
        if (&holder != this && known.bringsContent())
            throw InputError("all species see the same picture; set {} in the scene itself", known.key);
        holder.set(known, holder.value(parameter));
    } catch (InputError& error) {
        error.key = path;
        throw;
    }
}

void Scene::conformUniforms() {
    const auto conform = [&](Settings& settings) {
        for (const Parameter& key : uniformKeys()) {
            const auto given = settings.uniforms().find(key.name);
            if (given == settings.uniforms().end() || (settings.has(key) && key.kind != Kind::Numbers))
                continue;
            if (const std::optional<Value> conformed = key.conformed(given->second))
                settings.set(key, *conformed);
        }
    };
    conform(*this);
    std::ranges::for_each(species, conform);
}

void Scene::assignAll(std::span<const Assignment> changes) {
    // The model goes first, because it may bring a default that a later change replaces.
    for (const bool isModelsTurn : {true, false}) {
        for (const Assignment& change : changes) {
            if ((change.path == "model") == isModelsTurn) assign(change);
        }
    }
    for (const Assignment& change : changes) checkUniformAt(change.path);
    conformUniforms();
}

}  // namespace murmur
