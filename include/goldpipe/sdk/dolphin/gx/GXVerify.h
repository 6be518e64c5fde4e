/* <dolphin/gx/GXVerify.h> for goldpipe. See docs/reference/gx-sdk.md. */
#include <goldpipe/gx_sdk.h>
