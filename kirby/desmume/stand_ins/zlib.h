// In place of zlib. The checksum only names a game in databases that are not there, so a ROM of
// hundreds of megabytes need not be summed.
#pragma once

#define Z_DEFAULT_COMPRESSION (-1)

inline unsigned long crc32(unsigned long, const unsigned char *, unsigned) { return 0; }
