// Prints the group and value names in the trace of vertex 0, from C++: trace_vertex SCENE
#include <iostream>
#include <memory>
#include <string>

#include <goldpipe/goldpipe.h>

int main(int argc, char **argv)
{
    std::string indent;
    goldpipe_trace trace{};
    trace.subject = GOLDPIPE_TRACE_VERTEX;
    trace.user = &indent;
    trace.open = [](void *user, const char *name, const goldpipe_place *) {
        std::cout << *static_cast<std::string *>(user) << name << '\n';
        static_cast<std::string *>(user)->push_back('\t');
    };
    trace.value = [](void *user, const goldpipe_value *value) {
        std::cout << *static_cast<std::string *>(user) << value->name << '\n';
    };
    trace.close = [](void *user) { static_cast<std::string *>(user)->pop_back(); };

    goldpipe_options options{};
    options.profile = GOLDPIPE_HARDWARE;
    options.trace = &trace;
    options.reporter.report = [](void *, const goldpipe_diagnostic *diagnostic) {
        std::cerr << diagnostic->text << '\n';
    };

    goldpipe_scene *opened = nullptr;
    if (argc != 2 ||
        goldpipe_scene_open(argv[1], nullptr, options.reporter, &opened) != GOLDPIPE_OK)
        return 2;
    const std::unique_ptr<goldpipe_scene, void (*)(goldpipe_scene *)> scene(opened,
                                                                            goldpipe_scene_close);
    goldpipe_frame frame{};
    const goldpipe_status status =
        goldpipe_scene_render(scene.get(), &options, GOLDPIPE_OUTPUT_COLOR, &frame);
    goldpipe_frame_free(&frame);
    return status == GOLDPIPE_OK ? 0 : 2;
}
