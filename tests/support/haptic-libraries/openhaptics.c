/* Stands in for OpenHaptics: a Touch in millimetres, with a scheduler that calls from a thread of its own. */
#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

enum { POSITION, FORCE = 3, BUTTONS = 6, FRAMES, OPEN, ENABLED, UNPLUGGED, OUTSIDE_FRAME, COUNT };
enum { HANDLE = 7, LINK_LOST = 0x302 };
typedef struct { uint32_t code; int internal; uint32_t handle; } Error;
static volatile double state[COUNT];
static volatile int running, framing;
static uint32_t (*volatile callback)(void *);
static pthread_t scheduler;

double peek(int index) { return state[index]; }
void poke(int index, double value) { state[index] = value; }

uint32_t hdInitDevice(const char *name) { return name || state[UNPLUGGED] ? 0xFFFFFFFF : (state[OPEN] = 1, HANDLE); }
void hdMakeCurrentDevice(uint32_t handle) { (void)handle; }
void hdDisableDevice(uint32_t handle) { state[OPEN] = handle != HANDLE; }
void hdEnable(uint32_t capability) { state[ENABLED] = capability == 0x4000; }
void hdDisable(uint32_t capability) { state[ENABLED] = capability != 0x4000; }
void hdBeginFrame(uint32_t handle) { framing = handle == HANDLE; }
void hdEndFrame(uint32_t handle) { framing = 0, state[FRAMES] += handle == HANDLE; }
const char *hdGetString(uint32_t value) { return value == 0x2501 ? "Touch" : ""; }
Error hdGetError(void) { return (Error){state[UNPLUGGED] ? LINK_LOST : 0, 0, HANDLE}; }
const char *hdGetErrorString(uint32_t code) { return code == LINK_LOST ? "link lost" : "no error"; }
void hdGetIntegerv(uint32_t value, int *target) { *target = value == 0x2000 ? state[BUTTONS] : 3; }

void hdGetDoublev(uint32_t value, double *target) {
  state[OUTSIDE_FRAME] += !framing;
  for (int axis = 0; value == 0x2050 && axis < 3; axis++) target[axis] = state[POSITION + axis];
  /* A quarter turn about y, column by column. */
  static const double turn[16] = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
  for (int entry = 0; value == 0x2052 && entry < 16; entry++) target[entry] = turn[entry];
}

void hdSetDoublev(uint32_t value, const double *source) {
  state[OUTSIDE_FRAME] += !framing;
  for (int axis = 0; value == 0x2700 && axis < 3; axis++) state[FORCE + axis] = state[ENABLED] ? source[axis] : 0;
}

static void *schedule(void *nothing) {
  for (; running; usleep(1000))
    if (callback && !callback(0)) callback = 0;
  return nothing;
}

unsigned long hdScheduleAsynchronous(uint32_t (*given)(void *), void *user, uint16_t priority) {
  callback = user || priority != 32767 ? 0 : given;
  return 1;
}
void hdStartScheduler(void) { running = 1, pthread_create(&scheduler, 0, schedule, 0); }
void hdStopScheduler(void) { running = 0, pthread_join(scheduler, 0); }
