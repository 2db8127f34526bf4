import { parentPort, workerData } from 'node:worker_threads';
import { runThread } from '../../native-devices/haptics/thread';

void runThread(workerData, (news) => parentPort!.postMessage(news));
