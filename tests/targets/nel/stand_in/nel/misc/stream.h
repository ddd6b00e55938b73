/* A stand-in for NeL's stream, which holds one word. */
#ifndef LAYOUTC_TESTS_NEL_STREAM_H
#define LAYOUTC_TESTS_NEL_STREAM_H

#include "nel/misc/types_nl.h"

namespace NLMISC
{
struct IStream {
    bool is_reading;
    uint64 word;

    void serial(uint64 &value)
    {
        if (is_reading) {
            value = word;
        } else {
            word = value;
        }
    }
};
} // namespace NLMISC

#endif
