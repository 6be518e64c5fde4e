/* Sine and cosine without libm, for the matrix helpers of both consoles.
 * Rule:     the angle is reduced exactly, and the result is the nearest binary32 but for rare
 *           near-ties. An infinite angle or a NaN gives F32_NAN.
 * Evidence: our choice. The consoles' libraries may differ in the last bit. */
#ifndef BASE_TRIG_H
#define BASE_TRIG_H

#include "base/softfloat.h"

#define F32_PI 0x40490fdbU
#define F32_DEGREE 0x3c8efa35U /* pi / 180 */

f32 f32_sin(f32 radians);
f32 f32_cos(f32 radians);

#endif
