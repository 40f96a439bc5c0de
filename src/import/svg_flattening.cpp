#include "import/images.h"

#include <pugixml.hpp>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

/// These count an element each time that <use> repeats it.
constexpr int kMaxSvgElements = 20'000;
constexpr std::size_t kMaxSvgBytes = 8 << 20;
/// NanoSVG's stack of styles holds 128, and one element here may take two.
constexpr int kDeepestSvg = 50;
constexpr std::size_t kMaxSelectors = 2000;

constexpr std::string_view kSvgShapes = "path rect circle ellipse line polyline polygon";
constexpr std::string_view kSvgPaints = "fill stroke stop-color";
constexpr std::string_view kSvgGroups = "svg g a switch symbol use";

/// Returns the name without the prefix of its namespace.
std::string_view tagOf(const pugi::xml_node& element) {
    const std::string_view name = element.name();
    return name.substr(name.find(':') + 1);
}

std::vector<double> numbersOfAttribute(const pugi::xml_node& element, const char* name) {
    std::string text = element.attribute(name).value();
    std::ranges::replace(text, ',', ' ');
    std::vector<double> numbers;
    for (std::string_view word : split(text, ' ')) {
        if (word.ends_with("px")) word.remove_suffix(2);
        if (const std::optional<double> number = parseNumber(word)) numbers.push_back(*number);
    }
    return numbers;
}

double numberOfAttribute(const pugi::xml_node& element, const char* name, double otherwise = 0) {
    const std::vector<double> numbers = numbersOfAttribute(element, name);
    return numbers.empty() ? otherwise : numbers[0];
}

/// Returns the transform that fits a <symbol> or an inner <svg> into the size that `sized` gives.
std::string fittingOf(const pugi::xml_node& element, const pugi::xml_node& sized) {
    const std::vector<double> box = numbersOfAttribute(element, "viewBox");
    if (box.size() != 4 || box[2] <= 0 || box[3] <= 0) return "";
    const double width = numberOfAttribute(sized, "width", numberOfAttribute(element, "width", box[2]));
    const double height = numberOfAttribute(sized, "height", numberOfAttribute(element, "height", box[3]));
    const double scale = std::min(width / box[2], height / box[3]);
    return fmt::format("translate({} {}) scale({}) translate({} {})", width / 2, height / 2, scale,
                       -box[0] - box[2] / 2, -box[1] - box[3] / 2);
}

using Properties = std::map<std::string, std::string, std::less<>>;

void declare(Properties& properties, std::string_view declarations) {
    for (const std::string_view declaration : split(declarations, ';')) {
        const std::size_t colon = declaration.find(':');
        if (colon == std::string_view::npos) continue;
        const std::string name(trimmed(declaration.substr(0, colon)));
        const std::string_view rest = declaration.substr(colon + 1);
        const std::string_view value = trimmed(rest.substr(0, rest.find('!')));
        // A colour in a newer notation often follows one for readers that lack it.
        const bool isUnknown =
            isAmong(name, kSvgPaints) && !value.starts_with("url(") && !plainSvgColor(value);
        if (!isUnknown || !properties.contains(name)) properties[name] = value;
    }
}

/// The rules of <style> elements that select by one tag, class or id, as drawing programs write them.
class StyleSheet {
public:
    void add(std::string text) {
        for (std::size_t start = 0; (start = text.find("/*", start)) != std::string::npos;) {
            const std::size_t end = std::min(text.find("*/", start + 2), text.size() - 2) + 2;
            text.replace(start, end - start, end - start, ' ');
        }
        for (const std::string_view rule : split(text, '}')) {
            const std::size_t brace = rule.find('{');
            if (brace == std::string_view::npos) continue;
            for (const std::string_view selector : split(rule.substr(0, brace), ',')) {
                if (rules_.size() == kMaxSelectors || (bytes_ += rule.size()) > kMaxSvgBytes)
                    throw InputError("the SVG has too many styles; export it as a PNG");
                rules_.emplace_back(trimmed(selector), rule.substr(brace + 1));
            }
        }
    }

    /// Returns an element's attributes, overridden by its styles in the order of their specificity.
    Properties propertiesOf(const pugi::xml_node& element) {
        Properties properties;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            properties[attribute.name()] = attribute.value();
            spend(attribute.value());
        }
        std::array<std::set<std::string>, 3> selectors;
        selectors[0] = {std::string(tagOf(element))};
        for (const std::string_view name : split(element.attribute("class").value(), ' '))
            selectors[1].insert(fmt::format(".{}", name));
        selectors[2] = {fmt::format("#{}", element.attribute("id").value())};
        for (const std::set<std::string>& alike : selectors) {
            for (const auto& [selector, declarations] : rules_) {
                if (alike.contains(selector)) declare(properties, spend(declarations));
            }
        }
        declare(properties, element.attribute("style").value());
        properties.erase("style");
        return properties;
    }

private:
    std::string_view spend(std::string_view text) {
        if ((bytes_ += text.size()) > kMaxSvgBytes)
            throw InputError("the SVG is too intricate; export it as a PNG");
        return text;
    }

    std::vector<std::pair<std::string, std::string>> rules_;
    std::size_t bytes_ = 0;
};

/// Copies what an SVG shows into plain groups, shapes and gradients.
class SvgFlattener : pugi::xml_tree_walker {
public:
    SvgFlattener(pugi::xml_node root, pugi::xml_node flat) : root_(root) {
        root.traverse(*this);
        pugi::xml_node definitions = flat.append_child("defs");
        for (const pugi::xml_node& gradient : gradients_) {
            const pugi::xml_node copy = append(definitions, tagOf(gradient), styles_.propertiesOf(gradient));
            for (const pugi::xml_node stop : gradient.children()) {
                if (tagOf(stop) != "stop") continue;
                Properties properties = styles_.propertiesOf(stop);
                resolvePaints(properties, "black");
                if (properties["stop-color"] == "none") properties["stop-opacity"] = "0";
                if (properties["stop-color"].empty()) properties["stop-color"] = "black";
                append(copy, "stop", properties);
            }
        }
        add(root, flat, "black", 0);
    }

    std::set<std::string> ignored;

private:
    bool for_each(pugi::xml_node& node) override {
        if (const pugi::xml_attribute id = node.attribute("id")) byId_.emplace(id.value(), node);
        if (tagOf(node).ends_with("Gradient")) gradients_.push_back(node);
        if (tagOf(node.parent()) == "style") styles_.add(node.value());
        return true;
    }

    pugi::xml_node append(pugi::xml_node parent, std::string_view tag, const Properties& properties) {
        if (++elements_ > kMaxSvgElements)
            throw InputError("the SVG has more than {} elements; export it as a PNG",
                             withCommas(kMaxSvgElements));
        pugi::xml_node element = parent.append_child(std::string(tag).c_str());
        for (const auto& [name, value] : properties) {
            // A style's name may hold anything.
            if (name.find_first_of("<>=\"' \t\r\n/") != std::string::npos) continue;
            element.append_attribute(name == "href" ? "xlink:href" : name.c_str()) = value.c_str();
        }
        return element;
    }

    [[nodiscard]] pugi::xml_node named(std::string_view reference) const {
        reference.remove_prefix(reference.find('#') + 1);
        const auto found = byId_.find(std::string(reference.substr(0, reference.find_first_of("'\")"))));
        return found == byId_.end() ? pugi::xml_node() : found->second;
    }

    /// Many programs clip a drawing to its own page, which changes nothing.
    [[nodiscard]] bool coversPage(const pugi::xml_node& clip) const {
        const std::vector<double> page = numbersOfAttribute(root_, "viewBox");
        const pugi::xml_node shape = clip.first_child();
        return page.size() == 4 && tagOf(shape) == "rect" && numberOfAttribute(shape, "width") >= page[2] &&
               numberOfAttribute(shape, "height") >= page[3];
    }

    void noteEffects(const Properties& properties) {
        for (const char* effect : {"clip-path", "mask", "filter"}) {
            const auto found = properties.find(effect);
            if (found != properties.end() && found->second != "none" && !coversPage(named(found->second)))
                ignored.insert(effect);
        }
    }

    void resolvePaints(Properties& properties, const std::string& color) {
        for (auto& [name, paint] : properties) {
            if (!isAmong(name, kSvgPaints)) continue;
            if (paint.starts_with("url(")) {
                if (tagOf(named(paint)) == "pattern")
                    throw InputError("the SVG is filled with a pattern or a picture; export it as a PNG");
                paint = fmt::format("url(#{})", named(paint).attribute("id").value());
                continue;
            }
            const std::optional<std::string> plain =
                plainSvgColor(lowercase(paint) == "currentcolor" ? color : paint);
            if (!plain) ignored.insert("colours that are not names, hex, rgb() or hsl()");
            paint = plain.value_or("gray");
        }
    }

    [[nodiscard]] pugi::xml_node targetOf(const pugi::xml_node& use) const {
        const std::string_view link =
            use.attribute(use.attribute("href").empty() ? "xlink:href" : "href").value();
        if (link.starts_with('#')) return named(link);
        throw InputError("the SVG uses '{}', which is not part of it; export it as one file",
                         printable(link));
    }

    /// `use` is the element that refers to this one, if there is one.
    void add(const pugi::xml_node& element, pugi::xml_node parent, std::string color, int depth,
             const pugi::xml_node& use = {}) {
        const std::string_view tag = tagOf(element);
        const bool isShape = !tag.empty() && isAmong(tag, kSvgShapes);
        const bool isGroup = !tag.empty() && isAmong(tag, kSvgGroups) && (tag != "symbol" || !use.empty());
        const bool isText = tag == "text" && !element.first_child().empty();
        if (!isShape && !isGroup && !isText && tag != "image") return;
        Properties properties = styles_.propertiesOf(element);
        const auto is = [&](const char* name, std::string_view value) {
            return properties.contains(name) && properties[name] == value;
        };
        if (is("display", "none") || is("visibility", "hidden")) return;
        if (isText)
            throw InputError("the SVG has live text; convert that to outlines, or export it as a PNG");
        if (tag == "image") throw InputError("the SVG holds or names a picture; export it as a PNG");
        if (depth > kDeepestSvg)
            throw InputError("the SVG uses itself, or nests more than {} deep", kDeepestSvg);
        if (properties.contains("color")) color = properties["color"];
        noteEffects(properties);
        resolvePaints(properties, color);
        if (isShape) return static_cast<void>(append(parent, tag, properties));

        if (element != root_)
            properties["transform"] += fmt::format(" translate({} {}) {}", numberOfAttribute(element, "x"),
                                                   numberOfAttribute(element, "y"), fittingOf(element, use));
        const pugi::xml_node group = append(parent, "g", properties);
        if (tag == "use") return add(targetOf(element), group, color, depth + 1, element);
        for (const pugi::xml_node child : element.children()) add(child, group, color, depth + 1);
    }

    pugi::xml_node root_;
    std::map<std::string, pugi::xml_node> byId_;
    std::vector<pugi::xml_node> gradients_;
    StyleSheet styles_;
    int elements_ = 0;
};

}  // namespace

FlatSvg flattenSvg(std::string_view bytes) {
    if (bytes.size() > kMaxSvgBytes)
        throw InputError("an SVG may be at most {} MiB; export it as a PNG", kMaxSvgBytes >> 20);
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result)
        throw InputError("the SVG is damaged or cut short: {}", lowercase(result.description()));
    const pugi::xml_node root = document.document_element();
    if (tagOf(root) != "svg") throw InputError("not an SVG: it starts with <{}>", printable(root.name()));

    pugi::xml_document flat;
    pugi::xml_node page = flat.append_child("svg");
    const std::vector<double> box = numbersOfAttribute(root, "viewBox");
    if (box.size() == 4) {
        page.append_attribute("viewBox") = fmt::format("{} {} {} {}", box[0], box[1], box[2], box[3]).c_str();
    } else {
        for (const char* side : {"width", "height"})
            page.append_attribute(side) = root.attribute(side).value();
    }
    const SvgFlattener flattener(root, page);
    std::ostringstream text;
    flat.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    return {text.str(), joined({flattener.ignored.begin(), flattener.ignored.end()})};
}

}  // namespace murmur
