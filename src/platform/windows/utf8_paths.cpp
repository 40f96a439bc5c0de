// A std::filesystem::path gives its text as UTF-8, but reads it with mbrtowc(), which MinGW's C library
// cannot set to UTF-8. The linker puts this in its place, for murmur's own code alone.

#include <windows.h>

#include <algorithm>
#include <array>
#include <cwchar>
#include <utility>

extern "C" std::size_t __wrap_mbrtowc(wchar_t* letter, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    constexpr std::size_t kLongestLetter = 4;
    // A letter of four bytes comes in two halves: the first for one byte, and the second for the others.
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
    // The replacement character, so that the message is about a file that is not there.
    *letter = L'\uFFFD';
    return 1;
}
