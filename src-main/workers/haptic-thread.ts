import { parentPort, workerData } from 'node:worker_threads';
import { keepAwake } from '../../native-devices/haptics/keep-awake';
import { runThread } from '../../native-devices/haptics/thread';

if (workerData instanceof SharedArrayBuffer) void keepAwake(workerData);
else void runThread(workerData, (news) => parentPort!.postMessage(news));
