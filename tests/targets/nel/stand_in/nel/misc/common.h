/* A stand-in for NeL's conversion to text. A test that calls it defines it. */
#ifndef LAYOUTC_TESTS_NEL_COMMON_H
#define LAYOUTC_TESTS_NEL_COMMON_H

#include "nel/misc/types_nl.h"

#include <string>

namespace NLMISC
{
std::string toString(uint64 value);
}

#endif
