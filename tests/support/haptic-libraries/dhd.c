/* Stands in for Force Dimension's library: one right-handed sigma.7, whose state the tests read and write. */
#include <stdbool.h>

enum { X, Y, Z, GAP, FORCE, TORQUE = FORCE + 3, GRIP = TORQUE + 3, FRAME, BUTTONS = FRAME + 9,
       WRITES, OPEN, ENABLED, STOPPED, WATCHDOG, UNPLUGGED, COUNT };
enum { ID = 3, SATURATED = 2, CACHED = 1 };
static volatile double state[COUNT];

double peek(int index) { return state[index]; }
void poke(int index, double value) { state[index] = value; }
static bool reaches(char id) { return id == ID && state[OPEN] && !state[UNPLUGGED]; }

int dhdGetDeviceCount(void) { return !state[UNPLUGGED]; }
int dhdOpenID(char index) { return index || state[UNPLUGGED] ? -1 : (state[OPEN] = 1, state[STOPPED] = 0, ID); }
int dhdClose(char id) { return id == ID ? (state[OPEN] = 0) : -1; }
const char *dhdErrorGetLastStr(void) { return "communication error"; }
const char *dhdGetSystemName(char id) { return reaches(id) ? "sigma.7" : 0; }
int dhdGetSystemType(char id) { return reaches(id) ? 104 : -1; }
bool dhdHasWrist(char id) { return reaches(id); }
bool dhdHasActiveWrist(char id) { return reaches(id); }
bool dhdHasActiveGripper(char id) { return reaches(id); }
int dhdEnableExpertMode(void) { return 0; }
int dhdSetMaxForce(double newtons, char id) { return reaches(id) && newtons > 0 ? 0 : -1; }
int dhdSetWatchdog(unsigned char steps, char id) { return reaches(id) ? (state[WATCHDOG] = steps, 0) : -1; }
int dhdEnableForce(unsigned char on, char id) { return reaches(id) ? (state[ENABLED] = on, 0) : -1; }
int dhdEnableGripperForce(unsigned char on, char id) { return reaches(id) && on ? 0 : -1; }
int dhdStop(char id) { return reaches(id) ? (state[STOPPED] = 1, 0) : -1; }
unsigned dhdGetButtonMask(char id) { return reaches(id) ? state[BUTTONS] : 0; }
int dhdGetGripperGap(double *gap, char id) { return reaches(id) ? (*gap = state[GAP], CACHED) : -1; }

int dhdGetPositionAndOrientationFrame(double *x, double *y, double *z, double frame[3][3], char id) {
  if (!reaches(id)) return -1;
  *x = state[X], *y = state[Y], *z = state[Z];
  for (int entry = 0; entry < 9; entry++) frame[entry / 3][entry % 3] = state[FRAME + entry];
  return CACHED;
}

int dhdSetForceAndTorqueAndGripperForce(double x, double y, double z, double a, double b, double c, double grip, char id) {
  if (!reaches(id)) return -1;
  double values[] = {x, y, z, a, b, c, grip};
  for (int index = 0; index < 7; index++) state[FORCE + index] = state[ENABLED] ? values[index] : 0;
  state[WRITES]++;
  return SATURATED;
}
