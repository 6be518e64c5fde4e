/* The operands and options that select scenes and cases. */
#ifndef CLI_CORE_SELECTION_H
#define CLI_CORE_SELECTION_H

#include "core/scene_options.h"
#include "oracle/suite/cases.h"
#include "oracle/suite/suite.h"

/* --filter, --exclude, --shard */
extern const struct cli_option selection_options[];

/* For a command's description. */
#define SUITE_PATHS_HELP                                                                           \
    "A PATH is a vector, a directory of vectors, or a name or glob within the suite, such as "     \
    "gx/texgen or '*bump*'. The default is the whole suite: ./vectors if that directory exists, "  \
    "otherwise the suite installed with goldpipe."

/* suite_find_scenes for selection_options and the operands from `first_operand` on. It adds the
 * scenes to cli->inputs. */
enum goldpipe_status cli_select_scenes(struct cli *cli, size_t first_operand, uint32_t flags,
                                       struct suite *suite);
/* Prints the suite's directory to stderr, if no operand named it. */
enum goldpipe_status cli_print_suite(struct cli *cli, const struct suite *suite);
/* Whether no such operand or option restricts the selection, apart from --shard. */
bool cli_selects_whole_suite(const struct cli *cli, size_t first_operand);
/* Whether --microcode selects the scene's current case. Captures are always selected. */
bool cli_selects_case(const struct cli *cli, const struct goldpipe_scene *scene);

/* Opens an entry that must be a vector. After a failure *scene is NULL. */
enum goldpipe_status cli_open_vector(const struct cli *cli, const struct suite_entry *entry,
                                     struct goldpipe_reporter reporter,
                                     struct goldpipe_scene **scene);

/* The value for cli->suite_directory. Allocated, or NULL. */
char *cli_find_suite_directory(const struct cli *cli);
/* Whether suite->default_directory is the bundled suite, because the user has specified none. */
bool cli_uses_bundled_suite(const struct cli *cli, const struct suite *suite);
/* Rejects a vector of the installed suite, however it was selected. */
enum goldpipe_status cli_reject_installed_vectors(struct cli *cli, const struct suite *suite);

#endif
