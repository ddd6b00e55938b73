#include "base/os.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

enum {
    REPLACE_ATTEMPTS = 20,
    REPLACE_PAUSE_MS = 50
};

void os_start(void)
{
    /* The same bytes as on every other system. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

bool os_shows_colour(FILE *stream)
{
    HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

const char *os_canonical(Arena *arena, const char *path)
{
    enum {
        LONGEST = 4 * MAX_PATH
    };
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    char resolved[LONGEST];
    DWORD size = GetFinalPathNameByHandleA(file, resolved, LONGEST, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (size == 0 || size >= LONGEST) {
        errno = ENOENT;
        return NULL;
    }
    for (char *at = resolved; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return text_starts_with(resolved, "//?/UNC/")
               ? text_join(arena, "//", resolved + strlen("//?/UNC/"))
               : text_join(arena, resolved + strlen("//?/"));
}

bool os_make_folder(const char *path)
{
    /* A drive or a share can be neither made nor told from a failure by errno. */
    return _mkdir(path) == 0 || GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

FILE *os_create(const char *path)
{
    int file = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

bool os_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

/* A file cannot be replaced while a compiler or a virus scanner has it open, so this waits a bit.
 */
bool os_replace(const char *from, const char *to)
{
    for (int attempt = 0; attempt < REPLACE_ATTEMPTS; attempt++) {
        if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)) {
            return true;
        }
        Sleep(REPLACE_PAUSE_MS);
    }
    errno = EACCES;
    return false;
}
