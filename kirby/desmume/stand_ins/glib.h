// In place of GLib, which the emulator asks only for a folder for its saves. None is made.
#pragma once

inline const char *g_get_user_config_dir() { return ""; }
inline int g_mkdir_with_parents(const char *, int) { return -1; }
inline void g_free(void *) {}

inline char *g_build_filename(const char *, ...) {
    static char nowhere[] = "/nonexistent";
    return nowhere;
}
