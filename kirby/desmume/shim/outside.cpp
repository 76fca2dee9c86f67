// The world outside, as stand_ins/prelude.h shows it to the emulator.

#include <cstring>

#include <movie.h>

// A stream with no buffer drops what it is given.
std::ostream std::framelab_cout(nullptr);

int framelab_printf(const char *, ...) { return 0; }
int framelab_vprintf(const char *, va_list) { return 0; }
int framelab_fprintf(FILE *, const char *, ...) { return 0; }

// No file exists. The one that is made to be read back is the game's save, which gets a file with
// no name: that is gone when it is closed, even by a crash.
FILE *framelab_fopen(const char *, const char *mode) {
    const bool is_save = std::strcmp(mode, "wb+") == 0;
    return is_save ? std::tmpfile() : nullptr;
}

// The clock starts at the same moment on every load, and then runs with the frames.
struct tm *framelab_localtime(const time_t *) {
    const time_t first_of_2010 = 1262304000;
    const time_t now = first_of_2010 + currFrameCounter / 60;
    return gmtime(&now);
}

// With one core the emulator starts no thread.
extern "C" unsigned cpu_features_get_core_amount() { return 1; }
