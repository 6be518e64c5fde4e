/* The paths of a vector's goldens. A `char *` result is allocated, or NULL if memory ran out. */
#ifndef ORACLE_SUITE_GOLDEN_PATHS_H
#define ORACLE_SUITE_GOLDEN_PATHS_H

#include <goldpipe/rules.h>

#include "oracle/io/text.h"
#include "oracle/suite/layout.h"

/* The forms of a golden's name, from the most to the least specific. */
enum golden_form {
    GOLDEN_PER_MICROCODE_AND_PROFILE, /* STEM.MICROCODE.PROFILE */
    GOLDEN_PER_MICROCODE,             /* STEM.MICROCODE */
    GOLDEN_PER_PROFILE,               /* STEM.PROFILE */
    GOLDEN_SHARED,                    /* STEM */
    GOLDEN_FORM_COUNT,
};

/* A NULL `microcode` and GOLDPIPE_PROFILE_OF_SCENE add no suffix. */
char *golden_format_path(const char *stem, enum golden_form form, const char *microcode,
                         enum goldpipe_profile profile, const char *extension);
/* The most specific golden that exists, or else the path of form GOLDEN_SHARED. */
char *golden_find_path(const struct suite_entry *entry, const char *microcode,
                       enum goldpipe_profile profile);
/* Adds the path of each existing golden of the vector, in any form. */
void golden_list_paths(const struct suite_entry *entry, enum goldpipe_system system,
                       struct strings *paths);

/* The suffixes of a golden's name, from right to left. */
enum golden_suffix { SUFFIX_EXTENSION, SUFFIX_PROFILE, SUFFIX_MICROCODE, SUFFIX_COUNT };

/* Truncates `name` if it ends with a suffix of this kind. */
void golden_strip_suffix(char *name, enum golden_suffix suffix);

/* Rejects goldens that resolve outside entry->root_directory: a suite's symbolic links are
 * untrusted. */
enum goldpipe_status golden_require_inside_root(struct logger *logger,
                                                const struct suite_entry *entry,
                                                enum goldpipe_system system);
/* Rejects NAME.PROFILE.vec or NAME.MICROCODE.vec beside NAME.vec, which would share goldens, and a
 * NAME.vec that is a symbolic link to another kind of file. */
enum goldpipe_status validate_vector_path(struct logger *logger, const char *path);

#endif
