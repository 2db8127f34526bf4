/* Stands in for the serial calls of Windows, with their own structures, over a pseudo-terminal. */
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  uint32_t length, baudRate;
  uint32_t binary : 1, checkParity : 1, ctsFlow : 1, dsrFlow : 1, dtr : 2, dsrSensitivity : 1, continueOnXoff : 1,
      outX : 1, inX : 1, errorCharacter : 1, dropNull : 1, rts : 2, abortOnError : 1, unused : 17;
  uint16_t reserved, xonLimit, xoffLimit;
  uint8_t byteSize, parity, stopBits;
  char characters[5];
  uint16_t reservedToo;
} Dcb;
typedef struct { uint32_t readInterval, readPerByte, readConstant, writePerByte, writeConstant; } Timeouts;
static Timeouts timeouts;
static char terminal[256];
static uint32_t lastError;

void nameCom12(const char *path) { strcpy(terminal, path); }
uint32_t GetLastError(void) { return lastError; }
int CloseHandle(intptr_t handle) { return !close(handle); }

intptr_t CreateFileW(const uint16_t *name, uint32_t access, uint32_t share, void *security, uint32_t creation,
                     uint32_t flags, void *model) {
  lastError = memcmp(name, u"\\\\.\\COM3", 18) ? 2 : 5;
  int proper = access == 0xC0000000 && !share && !security && creation == 3 && !flags && !model;
  return proper && !memcmp(name, u"\\\\.\\COM12", 20) ? open(terminal, O_RDWR | O_NOCTTY) : -1;
}

int GetCommState(intptr_t handle, Dcb *dcb) {
  if (dcb->length != sizeof(Dcb)) return 0;
  *dcb = (Dcb){.length = sizeof(Dcb), .baudRate = 1200, .inX = 1, .dropNull = 1, .byteSize = 7, .parity = 2};
  return isatty(handle);
}

int SetCommState(intptr_t handle, const Dcb *dcb) {
  return isatty(handle) && dcb->baudRate == 115200 && dcb->binary && dcb->dtr == 1 && dcb->rts == 1 && !dcb->inX &&
         !dcb->dropNull && dcb->byteSize == 8 && !dcb->parity && !dcb->stopBits;
}

int SetCommTimeouts(intptr_t handle, const Timeouts *given) { return timeouts = *given, isatty(handle); }

int ReadFile(intptr_t handle, char *bytes, uint32_t wanted, uint32_t *count, void *overlapped) {
  struct pollfd port = {handle, POLLIN, 0};
  for (*count = 0; *count < wanted && poll(&port, 1, timeouts.readConstant) > 0;) {
    ssize_t more = read(handle, bytes + *count, wanted - *count);
    if (more <= 0) return 0;
    *count += more;
  }
  return !overlapped;
}

int WriteFile(intptr_t handle, const char *bytes, uint32_t length, uint32_t *count, void *overlapped) {
  ssize_t written = write(handle, bytes, length);
  *count = written;
  return written >= 0 && !overlapped;
}
