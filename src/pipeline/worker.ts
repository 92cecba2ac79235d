import { workerData } from 'node:worker_threads';
import { serveTasks } from './worker-pool.js';
import { createTasks, type TaskSettings } from './tasks.js';

serveTasks(createTasks(workerData as TaskSettings));
