import { join } from 'node:path';

/** Where a data folder keeps the classes that were trained into it. */
export const classesFolder = (data: string): string => join(data, 'classes');
