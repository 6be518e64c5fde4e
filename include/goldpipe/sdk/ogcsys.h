/* <ogcsys.h> for goldpipe. See docs/reference/gx-sdk.md. */
#include <goldpipe/sdk/gccore.h>
