#pragma once

#include <map>

#include "rule/types.h"

namespace murmur::rule {

/// Tracks which variables are in scope at the current point in a rule.
class Scopes {
public:
    struct Meaning {
        const Type* type = nullptr;  ///< It is null if the declaration had a mistake.
        std::size_t cell = 0;
        bool isGlobal = false;
        bool isFixed = false;
        std::optional<std::int64_t> wholeValue;  ///< A const int has one, and can be an array's size.
    };

    /// The first scope to be opened holds the built-in names, and the second the rule's globals.
    void open() { scopes_.emplace_back(); }
    void close() { scopes_.pop_back(); }

    /// Adds the variable to the innermost scope, and allocates one storage cell for each of its scalars.
    void declare(Variable& variable) {
        const bool isGlobal = scopes_.size() <= 2;
        std::size_t& used = isGlobal ? globalCells : localCells;
        variable.cell = used;
        used += variable.type == nullptr ? 0 : variable.type->size();
        Meaning meaning{variable.type, variable.cell, isGlobal, variable.storage != Storage::Plain, {}};
        if (variable.storage == Storage::Constant && variable.initial && variable.type != nullptr &&
            variable.type->isWhole())
            meaning.wholeValue = wholeValueOf(*variable.initial, wholeNames());
        if (variable.name.text.empty() || scopes_.back().try_emplace(variable.name.text, meaning).second)
            return;
        throw Mistake(variable.name.offset, "there is already a '{}' here; give this one another name",
                      variable.name.text);
    }

    [[nodiscard]] const Meaning* find(std::string_view name) const {
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            if (const auto found = scope->find(name); found != scope->end()) return &found->second;
        }
        return nullptr;
    }

    [[nodiscard]] WholeNames wholeNames() const {
        return [this](std::string_view name) {
            const Meaning* meaning = find(name);
            return meaning == nullptr ? std::nullopt : meaning->wholeValue;
        };
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            for (const auto& [name, meaning] : *scope) all.emplace_back(name);
        }
        return all;
    }

    std::size_t globalCells = 0;
    std::size_t localCells = 0;

private:
    std::vector<std::map<std::string_view, Meaning>> scopes_;
};

}  // namespace murmur::rule
