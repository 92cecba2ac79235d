import { fileURLToPath } from 'node:url';

/** The path of something that ships with the package, such as `models/patent`. */
export const packagePath = (relative: string): string => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
