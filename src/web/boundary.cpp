#include "web/boundary.h"

#include <new>

#include "base/error.h"

namespace murmur::web {

MURMUR_IMPORT("reply", "flag") void replyWithFlag(bool flag);
MURMUR_IMPORT("reply", "number") void replyWithNumber(double number);
MURMUR_IMPORT("reply", "text") void replyWithText(const char* text, std::size_t size);
MURMUR_IMPORT("reply", "bytes") void replyWithBytes(const void* bytes, std::size_t size);
MURMUR_IMPORT("reply", "error") void replyWithError(const char* message, bool isInputError, const char* key);

void detail::reply(bool flag) {
    replyWithFlag(flag);
}

void detail::reply(double number) {
    replyWithNumber(number);
}

void detail::reply(std::string_view text) {
    replyWithText(text.data(), text.size());
}

void detail::reply(std::span<const std::uint8_t> bytes) {
    replyWithBytes(bytes.data(), bytes.size());
}

void detail::reply(const Binary& binary) {
    replyWithBytes(binary.bytes.data(), binary.bytes.size());
}

void detail::guard(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        replyWithError(error.what(), dynamic_cast<const InputError*>(&error) != nullptr, error.key.c_str());
    } catch (const std::bad_alloc&) {
        replyWithError("there is not enough memory for that", false, "");
    } catch (const std::exception& error) {
        replyWithError(error.what(), false, "");
    }
}

}  // namespace murmur::web
