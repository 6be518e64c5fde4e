/* Recognizes the files of an earlier export. */
#ifndef ORACLE_EXPORT_OUTPUT_KINDS_H
#define ORACLE_EXPORT_OUTPUT_KINDS_H

#include "oracle/io/output.h"

extern const struct output_kind manifest_output;
extern const struct output_kind c_support_output; /* the harness, its headers and scene tables */
extern const struct output_kind c_scene_output;
extern const struct output_kind dff_output;
extern const struct output_kind rdp_dump_output;
extern const struct output_kind rdram_output;

#endif
