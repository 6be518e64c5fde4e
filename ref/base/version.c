#include <goldpipe/status.h>

const char *goldpipe_version(void)
{
    return GOLDPIPE_VERSION;
}
