// libultraship's Fast3D interpreter and OpenGL renderer as the backend of the C export. It draws
// to an EGL pbuffer, so it needs no display. LUS_SHADER_ARCHIVE in the environment names the
// archive or directory that contains shaders/, such as libultraship's src/fast.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include <fast/backends/gfx_opengl.h>
#include <fast/backends/gfx_window_manager_api.h>
#include <fast/interpreter.h>
#include <ship/config/ConsoleVariable.h>
#include <ship/resource/ResourceManager.h>

#include "harness.h"

namespace Fast
{
void GfxSetInstance(std::shared_ptr<Interpreter> interpreter); // No header declares it.
}

namespace
{

// A window of a fixed size, without input or presentation.
class OffscreenWindow final : public Fast::GfxWindowBackend
{
  public:
    OffscreenWindow(uint32_t width, uint32_t height) : width(width), height(height)
    {
    }

    void GetDimensions(uint32_t *out_width, uint32_t *out_height, int32_t *x, int32_t *y) override
    {
        *out_width = width;
        *out_height = height;
        *x = *y = 0;
    }

    // clang-format off
    void Init(const char *, const char *, bool, uint32_t, uint32_t, int32_t, int32_t) override {}
    void Close() override {}
    void Destroy() override {}
    void SetKeyboardCallbacks(bool (*)(int), bool (*)(int), void (*)()) override {}
    void SetMouseCallbacks(bool (*)(int), bool (*)(int)) override {}
    void SetFullscreenChangedCallback(void (*)(bool)) override {}
    void SetFullscreen(bool) override {}
    void SetDimensions(uint32_t, uint32_t, int32_t, int32_t) override {}
    void SetCursorVisibility(bool) override {}
    void SetMousePos(int32_t, int32_t) override {}
    void SetMouseCapture(bool) override {}
    void SetTargetFps(int) override {}
    void SetMaxFrameLatency(int) override {}
    void HandleEvents() override {}
    void SwapBuffersBegin() override {}
    void SwapBuffersEnd() override {}
    void GetActiveWindowRefreshRate(uint32_t *rate) override { *rate = mTargetFps; }
    void GetMousePos(int32_t *x, int32_t *y) override { *x = *y = 0; }
    void GetMouseDelta(int32_t *x, int32_t *y) override { *x = *y = 0; }
    void GetMouseWheel(float *x, float *y) override { *x = *y = 0; }
    Ship::WindowRect GetPrimaryMonitorRect() override { return {}; }
    const char *GetKeyName(int) override { return ""; }
    double GetTime() override { return 0; }
    int GetTargetFps() override { return static_cast<int>(mTargetFps); }
    bool GetMouseState(uint32_t) override { return false; }
    bool IsMouseCaptured() override { return false; }
    bool IsFullscreen() override { return false; }
    bool CanDisableVsync() override { return false; }
    bool IsFrameReady() override { return true; }
    bool IsRunning() override { return true; }
    // clang-format on

  private:
    uint32_t width, height;
};

std::unique_ptr<OffscreenWindow> window;
std::unique_ptr<Fast::GfxRenderingAPIOGL> renderer;
std::shared_ptr<Fast::Interpreter> interpreter;
std::vector<Fast::F3DGfx> frame_list;

bool create_gl_context(EGLint width, EGLint height)
{
    // clang-format off
    const EGLint config_attributes[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8,
        EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE};
    // clang-format on
    const EGLint surface_attributes[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    EGLConfig config = nullptr;
    EGLint config_count = 0;
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, config_attributes, &config, 1, &config_count))
        return false;
    EGLSurface surface = eglCreatePbufferSurface(display, config, surface_attributes);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    return surface != EGL_NO_SURFACE && context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, surface, surface, context);
}

void create_interpreter(uint32_t width, uint32_t height, const std::string &shader_archive)
{
    auto variables = std::make_shared<Ship::ConsoleVariable>(nullptr);
    auto resources =
        std::make_shared<Ship::ResourceManager>(std::make_shared<Ship::ThreadPool>(1), nullptr);
    resources->Init({{"archivePaths", std::vector<std::string>{shader_archive}}});

    window = std::make_unique<OffscreenWindow>(width, height);
    renderer = std::make_unique<Fast::GfxRenderingAPIOGL>(variables, resources);
    interpreter = std::make_shared<Fast::Interpreter>();
    Fast::GfxSetInstance(interpreter);
    interpreter->SetGfxDebugger(std::make_shared<Fast::GfxDebugger>());
    interpreter->Init(window.get(), renderer.get(), "goldpipe", false, width, height, 0, 0,
                      variables, resources);
    interpreter->SetNativeDimensions(static_cast<float>(width), static_cast<float>(height));
    interpreter->mGameWindowViewport = {0, 0, width, height};
}

// libultraship has one handler table for each encoding. The name of every F3DEX2 microcode has a 2.
UcodeHandlers get_handlers(const std::string &microcode)
{
    if (microcode.starts_with("Fast3D"))
        return ucode_f3d;
    return microcode.find('2') != std::string::npos ? ucode_f3dex2 : ucode_f3dex;
}

void append_command(int8_t opcode, const void *address)
{
    Fast::F3DGfx &command = frame_list.emplace_back();
    command.words.w0 = static_cast<uintptr_t>(static_cast<uint8_t>(opcode)) << 24;
    command.words.w1 = reinterpret_cast<uintptr_t>(address);
}

} // namespace

goldpipe_outcome goldpipe_backend_begin(const goldpipe_case *scene)
{
    const char *shader_archive = std::getenv("LUS_SHADER_ARCHIVE");
    if (shader_archive == nullptr) {
        std::fputs("LUS_SHADER_ARCHIVE is not set; it must name the archive with shaders/\n",
                   stderr);
        return GOLDPIPE_FAILED;
    }
    // The interpreter rescales x unless the aspect ratio is 4:3, so the scene is the top left
    // part of such a window.
    const int scale = scene->width <= 320 && scene->height <= 240 ? 1 : 2;
    if (!create_gl_context(320 * scale, 240 * scale)) {
        std::fprintf(stderr, "cannot create an OpenGL context: EGL error 0x%x\n", eglGetError());
        return GOLDPIPE_FAILED;
    }
    spdlog::set_level(spdlog::level::warn);
    create_interpreter(320 * scale, 240 * scale, shader_archive);
    Fast::gfx_set_target_ucode(get_handlers(scene->microcode));
    frame_list.clear();
    return GOLDPIPE_DONE;
}

// Interpreter::Run clears the frame, so one list calls all the tasks of a scene.
void goldpipe_backend_task(const goldpipe_case *scene, void *list)
{
    const bool is_f3dex2 = get_handlers(scene->microcode) == ucode_f3dex2;
    append_command(is_f3dex2 ? Fast::F3DEX2_G_DL : Fast::F3DEX_G_DL, list);
}

goldpipe_outcome goldpipe_backend_read(const goldpipe_case *scene, unsigned char *rgb)
{
    const bool is_f3dex2 = get_handlers(scene->microcode) == ucode_f3dex2;
    append_command(is_f3dex2 ? Fast::F3DEX2_G_ENDDL : Fast::F3DEX_G_ENDDL, nullptr);
    interpreter->StartFrame();
    interpreter->Run(reinterpret_cast<Gfx *>(frame_list.data()), {});
    interpreter->EndFrame();

    const int top_row = static_cast<int>(interpreter->mCurDimensions.height) - 1;
    for (int y = 0; y < scene->height; y++)
        glReadPixels(0, top_row - y, scene->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     rgb + 3 * scene->width * y);
    return GOLDPIPE_DONE;
}
