/* The release of libogc whose interface these headers follow. */
#ifndef GOLDPIPE_SDK_OGC_LIBVERSION_H
#define GOLDPIPE_SDK_OGC_LIBVERSION_H

#include <goldpipe/sdk/gctypes.h>

#define _V_MAJOR_ 3
#define _V_MINOR_ 2
#define _V_PATCH_ 1
#define _V_STRING "goldpipe's libogc headers"

#endif
