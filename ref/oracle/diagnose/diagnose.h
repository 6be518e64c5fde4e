/* The diagnosis of one failing image: its layout, the other profile, and the rule table. faults.h
 * continues from its evidence. */
#ifndef ORACLE_DIAGNOSE_DIAGNOSE_H
#define ORACLE_DIAGNOSE_DIAGNOSE_H

#include "oracle/diagnose/evidence.h"

/* `failed` is the comparison of the image with `bounds`, and `annotated` is from evidence_init.
 * Sets the members of `evidence` from has_features on, except diagnosis.blank. */
enum goldpipe_status diagnose_image(struct tolerance_bounds *bounds,
                                    const struct goldpipe_image *annotated,
                                    const struct comparison *failed,
                                    struct case_evidence *evidence);

/* The rules in which the two profiles differ. */
struct goldpipe_rule_set get_profile_difference(void);

#endif
