#pragma once

#include <functional>
#include <memory>
#include <optional>

namespace murmur {

/// A value that the GPU may still be computing. It describes the flock at the time of the request.
template <class Value>
class Future {
public:
    /// `fetch(wait)` may return nullopt only when `wait` is false.
    using Fetch = std::function<std::optional<Value>(bool wait)>;

    explicit Future(Fetch fetch) : fetch_(std::move(fetch)) {}
    static Future ready(Value value) {
        return Future(
            [kept = std::make_shared<const Value>(std::move(value))](bool /*wait*/) { return *kept; });
    }

    [[nodiscard]] std::optional<Value> poll() const { return fetch_(false); }
    [[nodiscard]] Value wait() const { return fetch_(true).value(); }

    template <class Convert, class Result = std::invoke_result_t<Convert, Value>>
    [[nodiscard]] Future<Result> then(Convert convert) const {
        return Future<Result>(
            [fetch = fetch_, convert = std::move(convert)](bool wait) -> std::optional<Result> {
                std::optional<Value> value = fetch(wait);
                if (!value) return std::nullopt;
                return std::optional<Result>(std::in_place, convert(std::move(*value)));
            });
    }

private:
    Fetch fetch_;
};

}  // namespace murmur
