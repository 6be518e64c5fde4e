/* The options for opening and rendering a scene. A command lists the tables that it takes. */
#ifndef CLI_CORE_SCENE_OPTIONS_H
#define CLI_CORE_SCENE_OPTIONS_H

#include "core/cli.h"

/* --profile, --microcode */
enum { OPTION_PROFILE, OPTION_MICROCODE };
extern const struct cli_option variant_options[];
/* --frame, --dl, --byte-swapped, --rsp, --size */
extern const struct cli_option capture_options[];
/* --deviation, --strict */
enum { OPTION_DEVIATION, OPTION_STRICT };
extern const struct cli_option render_option_table[];
/* --threads, --isa, --suite */
enum { OPTION_THREADS, OPTION_ISA, OPTION_SUITE };
extern const struct cli_option machine_options[];

/* For a command that takes one SCENE. */
#define SCENE_OPTIONS variant_options, capture_options, render_option_table, machine_options

/* The render options from the command line. Diagnostics go to stderr. */
struct goldpipe_options cli_get_render_options(const struct cli *cli);

/* Opens a scene with capture_options, and with --microcode if `with_microcode` is set or the scene
 * is a save state or an RDRAM image. */
enum goldpipe_status cli_read_scene(const struct cli *cli, struct logger *logger, const char *path,
                                    bool with_microcode, struct goldpipe_scene **scene);

/* Opens cli->scene, and adds the files that it read to cli->inputs. */
enum goldpipe_status cli_open_scene(struct cli *cli, const char *path);

/* Choices for an OPTION_CHOICE. */
const char *get_profile_choice(size_t index); /* of profile GOLDPIPE_HARDWARE + index */
const char *get_rule_choice(size_t index);
const char *get_microcode_choice(size_t index);

#endif
