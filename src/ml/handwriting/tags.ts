import { ENTITY_CLASSES, type EntityClass } from '../../domain/handwriting.js';

/** The 44 Penn Treebank tags that occur in CoNLL-2000's training set. */
export const POS_TAGS = (
  "# $ '' ( ) , . : CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH " +
  'VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``'
).split(' ');

/** The entity head's outputs: the classes, then "none". */
export const ENTITY_TAGS = [...ENTITY_CLASSES, 'NONE'] as const;
export type EntityTag = EntityClass | 'NONE';
