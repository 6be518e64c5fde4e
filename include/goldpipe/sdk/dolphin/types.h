/* <dolphin/types.h> for goldpipe. See docs/reference/gx-sdk.md. */
#include <goldpipe/sdk/detail/sdk_types.h>
