#pragma once

#include <map>
#include <memory>

#include "scene/parameters.h"

namespace murmur {

/// Holds values for some rows of the parameter table; the rest have their defaults. All are within range.
class Settings {
public:
    template <class Type>
    const Type& operator[](Key<Type> key) const {
        return std::get<Type>(value(parameterOf(key)));
    }

    [[nodiscard]] const Value& value(const Parameter& parameter) const {
        const Value* found = find(parameter);
        return found == nullptr ? parameter.initial : *found;
    }

    /// Returns the index of the current value among the parameter's choices.
    [[nodiscard]] int choice(const Parameter& parameter) const {
        const Names& choices = parameter.choices;
        const auto found = std::ranges::find(choices, std::get<std::string>(value(parameter)));
        return static_cast<int>(found - choices.begin());
    }
    [[nodiscard]] int choice(key::ChoiceKey key) const { return choice(parameterOf(key)); }

    /// Throws InputError if the value is not allowed.
    void set(const Parameter& parameter, const Value& value) {
        Value checked = parameter.checked(value);
        Value& place = parameter.isUniform() ? uniforms_[parameter.name] : own()[parameter.index];
        place = std::move(checked);
    }
    template <class Type>
    void set(Key<Type> key, const std::type_identity_t<Type>& value) {
        set(parameterOf(key), Value(value));
    }

    /// Resets a key to its default. A model's key in a species goes back to the scene's value.
    void unset(const Parameter& parameter) {
        if (parameter.isUniform()) uniforms_.erase(parameter.name);
        own().erase(parameter.index);
    }

    [[nodiscard]] bool has(const Parameter& parameter) const { return find(parameter) != nullptr; }
    /// Returns the values that were set, by row.
    [[nodiscard]] const std::map<int, Value>& given() const { return *given_; }
    /// Returns the values set for a rule's uniforms, by name. A value whose uniform has since been removed or
    /// has changed type has no effect, but is kept in case the edit is undone.
    [[nodiscard]] const std::map<std::string, Value>& uniforms() const { return uniforms_; }

    bool operator==(const Settings& other) const {
        return (given_ == other.given_ || *given_ == *other.given_) && uniforms_ == other.uniforms_;
    }

private:
    [[nodiscard]] const Value* find(const Parameter& parameter) const {
        if (!parameter.isUniform()) {
            const auto found = given_->find(parameter.index);
            return found == given_->end() ? nullptr : &found->second;
        }
        const auto found = uniforms_.find(parameter.name);
        if (found == uniforms_.end()) return nullptr;
        const auto* list = std::get_if<NumberList>(&found->second);
        const bool hasItsType =
            found->second.index() == parameter.initial.index() &&
            (list == nullptr ||
             list->numbers.size() == std::get<NumberList>(parameter.initial).numbers.size());
        return hasItsType || parameter.kind == Kind::AnyUniform ? &found->second : nullptr;
    }

    std::map<int, Value>& own() {
        if (given_.use_count() > 1) given_ = std::make_shared<std::map<int, Value>>(*given_);
        return *given_;
    }

    /// This is copy-on-write, because every command copies a scene with all its obstacles.
    std::shared_ptr<std::map<int, Value>> given_ = std::make_shared<std::map<int, Value>>();
    std::map<std::string, Value> uniforms_;
};

}  // namespace murmur
