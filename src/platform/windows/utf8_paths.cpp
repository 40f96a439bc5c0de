// std::filesystem::path returns UTF-8, but parses its input with mbrtowc(), which MinGW's C library cannot
// set to UTF-8. The linker substitutes this function, in murmur's own code only.

#include <windows.h>

#include <algorithm>
#include <array>
#include <cwchar>
#include <utility>

extern "C" std::size_t __wrap_mbrtowc(wchar_t* letter, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    constexpr std::size_t kLongestLetter = 4;
    // A four-byte character becomes a surrogate pair: the first half consumes one byte, the second the rest.
    if (*state != 0) {
        *letter = static_cast<wchar_t>(std::exchange(*state, 0));
        return kLongestLetter - 1;
    }
    for (std::size_t length = 1; length <= std::min(size, kLongestLetter); ++length) {
        std::array<wchar_t, 2> halves{};
        if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, halves.data(), halves.size()) ==
            0)
            continue;
        *letter = halves[0];
        *state = halves[1];
        return *state == 0 ? length : 1;
    }
    // Use the replacement character for invalid UTF-8, so that the user is told that the file is missing.
    *letter = L'\uFFFD';
    return 1;
}
