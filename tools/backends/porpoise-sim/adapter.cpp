/* libPorpoise's simulator (src/sim) as the backend of the C export. The library defines main, which
 * must be renamed: objcopy --redefine-sym main=porpoise_main libsim.a */
#include <dolphin/gx.h>
#include <dolphin/os.h>
#include <simulator/glad/glad.h>
#include <simulator/sim.hpp>
#include <simulator/sim_gx_FramebufferManager.hpp>
#include <simulator/sim_gx_Thread.hpp>
#include <simulator/sim_vi.h>

#include <cstdlib>
#include <semaphore>
#include <thread>

#include "harness.h"

extern "C" int porpoise_main(int argc, char **argv);

static std::binary_semaphore simulator_ready(0);

/* The simulator's main loop presents a frame and resets the OpenGL viewport every few milliseconds.
 * Blocking it before its first frame makes the images deterministic. */
static void block_main_loop(u32)
{
    static std::binary_semaphore never_released(0);
    simulator_ready.release();
    never_released.acquire();
}

/* The simulator calls this as the program's main. The harness's thread draws instead. */
extern "C" void DolphinMain()
{
}

/* Borrows the OpenGL context from the simulator's GX thread, after the commands queued so far. */
struct ContextLock {
    ContextLock()
    {
        SIM::GX::TakeRenderContext();
        SIM::AcquireRenderContext();
    }
    ~ContextLock()
    {
        SIM::ReleaseRenderContext();
        SIM::GX::GiveRenderContext();
    }
};

/* The EFB has three times the console's resolution by default. The simulator ignores GXSetViewport
 * and always fills the OpenGL viewport, so that gets the size of the scene. */
static void initialize_efb(const goldpipe_case *scene)
{
    const ContextLock lock;
    const auto efb = SIM::GX::FramebufferManager::GetInstance().GetEfb();
    efb->SetInternalRes(1);
    efb->Activate();
    glViewport(0, 0, scene->width, scene->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

goldpipe_outcome goldpipe_backend_begin(const goldpipe_case *scene)
{
    static SCENE_ALIGNED u8 fifo[256 * 1024];

    SIM_VISetPreRetraceCallback(block_main_loop);
    /* porpoise_main returns only if it cannot start. */
    std::thread([] { std::_Exit(porpoise_main(0, nullptr)); }).detach();
    simulator_ready.acquire();
    initialize_efb(scene);
    OSInit();
    GXInit(fifo, sizeof fifo);
    return GOLDPIPE_DONE;
}

/* GXPeekARGB dereferences the console's EFB address, so this reads the OpenGL framebuffer. */
goldpipe_outcome goldpipe_backend_read(const goldpipe_case *scene, unsigned char *rgb)
{
    GXFlush();
    const ContextLock lock;
    SIM::GX::FramebufferManager::GetInstance().GetEfb()->Activate();
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int y = scene->height - 1; y >= 0; y--, rgb += 3 * scene->width)
        glReadPixels(0, y, scene->width, 1, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    return GOLDPIPE_DONE;
}
