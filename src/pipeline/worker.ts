import { serveTasks } from './serve-tasks.js';
import { createTasks } from './tasks.js';

serveTasks(createTasks);
