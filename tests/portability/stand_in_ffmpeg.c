/* Stands in for ffmpeg.exe. Into the file that its last argument names, it writes how many bytes it was sent.
 */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t** arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    long bytes = 0;
    while (getchar() != EOF) ++bytes;
    FILE* film = _wfopen(arguments[count - 1] + wcslen(L"file:"), L"wb");
    if (film == NULL) return 1;
    fprintf(film, "%ld", bytes);
    return fclose(film);
}
