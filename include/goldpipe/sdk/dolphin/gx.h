/* <dolphin/gx.h> for goldpipe. See docs/reference/gx-sdk.md. */
#include <goldpipe/gx_sdk.h>
#include <goldpipe/sdk/dolphin/gx/GXCommandList.h>
