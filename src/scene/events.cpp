#include "scene/events.h"

namespace murmur {

Events::Events(std::vector<Event> events) {
    List list{std::move(events), {}};
    for (const Event& event : list.events) {
        for (const Assignment& change : event.changes) {
            if (const auto* text = std::get_if<std::string>(&change.value)) list.texts.insert(*text);
        }
    }
    list_ = std::make_shared<const List>(std::move(list));
}

std::span<const Event> Events::between(std::uint64_t first, std::uint64_t end) const {
    const std::span<const Event> events = all();
    return {std::ranges::lower_bound(events, first, {}, &Event::step),
            std::ranges::lower_bound(events, end, {}, &Event::step)};
}

}  // namespace murmur
