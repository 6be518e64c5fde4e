/* <gccore.h> for goldpipe. See docs/reference/gx-sdk.md. */
#include <goldpipe/sdk/ogc/cache.h>
#include <goldpipe/sdk/ogc/conf.h>
#include <goldpipe/sdk/ogc/gx.h>
#include <goldpipe/sdk/ogc/machine/processor.h>
#include <goldpipe/sdk/ogc/pad.h>
#include <goldpipe/sdk/ogc/system.h>
#include <goldpipe/sdk/ogc/tpl.h>
#include <goldpipe/sdk/ogc/video.h>
