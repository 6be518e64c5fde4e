/* The spectrum of one case: the features of its draws, weighted by the wrong and right pixels in
 * which those draws are visible. */
#ifndef ORACLE_DIAGNOSE_SPECTRUM_H
#define ORACLE_DIAGNOSE_SPECTRUM_H

#include "oracle/diagnose/trial.h"

/* Sets evidence->features, and for a failing case also `work` and `draws`. A passing case needs no
 * context->image. The only failure is GOLDPIPE_NO_MEMORY, which is not logged. */
enum goldpipe_status spectrum_collect(struct trial_context *context);

#endif
