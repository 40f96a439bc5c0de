#include "source/scene_files.h"

#include "base/embedded.h"
#include "base/text.h"
#include "import/images.h"

namespace murmur {
namespace {

/// Maps the name of each picture to its text and weight.
using Texts = std::map<std::string, std::pair<std::string, int>>;

/// Returns the shape texts of the scene and its events, grouped by the name of their typeface.
std::map<std::string, Texts> textsOf(Scene scene) {
    std::map<std::string, Texts> texts;
    const auto note = [&] {
        if (scene[key::shape_text].empty()) return;
        texts[scene.typefaceName()][scene.letteringName()] = {scene[key::shape_text],
                                                              scene[key::shape_font_weight]};
    };
    note();
    const Events events = scene.events;
    for (const Event& event : events.all()) {
        for (const Assignment& change : event.changes) {
            if (change.path.starts_with("shape.")) scene.assign(change);
        }
        note();
    }
    return texts;
}

std::string_view fontOf(const std::string& name, const Typeface& typeface) {
    if (name == Typeface::kBuiltIn) return findEmbedded(kEmbeddedTypeface).value();
    if (typeface.font) return *typeface.font;
    throw InputError("the flock came without its font, {}; set shape.font to that file too", printable(name));
}

}  // namespace

bool isLetteringKey(std::string_view path) {
    return path == parameterOf(key::shape_text).key || path == parameterOf(key::shape_font).key ||
           path == parameterOf(key::shape_font_weight).key;
}

void typesetTexts(Scene& scene) {
    const auto wanted = textsOf(scene);
    if (!wanted.contains(std::string(Typeface::kBuiltIn)))
        scene.attachments.erase(std::string(Typeface::kBuiltIn));
    for (const auto& entry : wanted) {
        const std::string& name = entry.first;
        const auto* attached = scene.attachedAs<Typeface>(name);
        const Typeface known = attached != nullptr ? *attached : Typeface();
        Typeface typeface{known.font, {}};
        for (const auto& [picture, lettering] : entry.second) {
            const std::string& text = lettering.first;
            const auto setAnew = [&, weight = lettering.second] {
                return std::make_shared<const GreyImage>(typeset(text, fontOf(name, known), weight));
            };
            typeface.texts[picture] = known.texts.contains(picture)
                                          ? known.texts.at(picture)
                                          : at(fmt::format("shape.text '{}'", printable(text)), setAnew);
        }
        scene.attachments[name] = std::make_shared<const Attachment>(std::move(typeface));
    }
}

Command withLettering(const Scene& scene, const Command& command) {
    if (const auto* load = std::get_if<LoadScene>(&command)) {
        LoadScene lettered = *load;
        if (!lettered.scene[key::shape_text].empty() && !lettered.scene.lettering())
            typesetTexts(lettered.scene);
        return lettered;
    }
    const auto* set = std::get_if<SetValues>(&command);
    const auto* attach = std::get_if<Attach>(&command);
    if ((set == nullptr || std::ranges::none_of(set->changes, isLetteringKey, &Assignment::path)) &&
        (attach == nullptr || !isLetteringKey(attach->file.path)))
        return command;
    Scene after = scene;
    if (set != nullptr) after.assignAll(set->changes);
    if (attach != nullptr) {
        after.assign(attach->file);
        after.attachments[std::get<std::string>(attach->file.value)] = attach->content;
    }
    typesetTexts(after);
    return LoadScene{after, false};
}

}  // namespace murmur
