#pragma once

#include <map>
#include <memory>

#include "scene/parameters.h"

namespace murmur {

/// Values for some rows of the parameter table; the rest have their defaults. All are within range.
class Settings {
public:
    template <class Type>
    const Type& operator[](Key<Type> key) const {
        return std::get<Type>(value(parameterOf(key)));
    }

    [[nodiscard]] const Value& value(const Parameter& parameter) const {
        const auto found = given_->find(parameter.index);
        return found == given_->end() ? parameter.initial : found->second;
    }

    /// The position of a choice in its row of the table.
    [[nodiscard]] int choice(const Parameter& parameter) const {
        const Names& choices = parameter.choices;
        const auto found = std::find(choices.begin(), choices.end(), std::get<std::string>(value(parameter)));
        return static_cast<int>(found - choices.begin());
    }
    [[nodiscard]] int choice(key::ChoiceKey key) const { return choice(parameterOf(key)); }

    /// Throws InputError if the value is not allowed.
    void set(const Parameter& parameter, const Value& value) {
        Value checked = parameter.checked(value);
        own()[parameter.index] = std::move(checked);
    }
    template <class Type>
    void set(Key<Type> key, const std::type_identity_t<Type>& value) {
        set(parameterOf(key), Value(value));
    }

    /// Back to its default; for a model's key in a species, to the scene's value.
    void unset(const Parameter& parameter) { own().erase(parameter.index); }

    [[nodiscard]] bool has(const Parameter& parameter) const { return given_->contains(parameter.index); }
    /// The values that were set, by row.
    [[nodiscard]] const std::map<int, Value>& given() const { return *given_; }

    bool operator==(const Settings& other) const {
        return given_ == other.given_ || *given_ == *other.given_;
    }

private:
    std::map<int, Value>& own() {
        if (given_.use_count() > 1) given_ = std::make_shared<std::map<int, Value>>(*given_);
        return *given_;
    }

    /// Copies share it until one changes, because every command copies a scene with all its obstacles.
    std::shared_ptr<std::map<int, Value>> given_ = std::make_shared<std::map<int, Value>>();
};

}  // namespace murmur
