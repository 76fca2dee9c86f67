// Reading a cartridge, and the portability layer.
#include <ROMReader.cpp>
#include <path.cpp>
#include <utils/decrypt/crc.cpp>
#include <utils/decrypt/decrypt.cpp>
#include <utils/decrypt/header.cpp>

extern "C" {
#include <libretro-common/encodings/encoding_utf.c>
#include <libretro-common/compat/compat_strl.c>
#include <libretro-common/rthreads/rthreads.c>
}
