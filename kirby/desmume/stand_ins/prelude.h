// Comes before every file of the emulator, and cuts it off from the terminal, the disk and the
// clock. shim/outside.cpp has what it gets in their place.
#pragma once

// First, so that the library's own declarations keep their names.
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#ifdef __cplusplus
#include <cstdio>
#include <ctime>
#include <iostream>
#include <locale>
#include <string>

namespace std {
extern ostream framelab_cout;
}
#define cout framelab_cout

extern "C" {
#endif
int framelab_printf(const char *format, ...);
int framelab_vprintf(const char *format, va_list arguments);
int framelab_fprintf(FILE *file, const char *format, ...);
FILE *framelab_fopen(const char *path, const char *mode);
struct tm *framelab_localtime(const time_t *now);
#ifdef __cplusplus
}
#endif

// Some C libraries make these two macros.
#undef printf
#undef fprintf
#define printf framelab_printf
#define vprintf framelab_vprintf
#define fprintf framelab_fprintf
#define fopen framelab_fopen
#define localtime framelab_localtime
