// `npm run build`: builds whether or not anything has changed.
import { build } from './checkout.mjs';

build();
