/* A stand-in for NeL's integer types. */
#ifndef LAYOUTC_TESTS_NEL_TYPES_NL_H
#define LAYOUTC_TESTS_NEL_TYPES_NL_H

#include <stdint.h>

typedef unsigned uint;
typedef uint8_t uint8;
typedef int16_t sint16;
typedef uint16_t uint16;
typedef int32_t sint32;
typedef uint32_t uint32;
typedef int64_t sint64;
typedef uint64_t uint64;

#define UINT64_CONSTANT(digits) UINT64_C(digits)

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define NL_BIG_ENDIAN
#endif

#endif
