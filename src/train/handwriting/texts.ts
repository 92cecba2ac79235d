import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { groupsOf } from '../../domain/grouped-by.js';
import { inAlphabet } from '../../ml/handwriting/alphabet.js';
import { MAX_LETTERS } from '../../ml/handwriting/kernel-constants.js';
import { type EntityTag, POS_TAGS } from '../../ml/handwriting/tags.js';
import { fromOntoNotes, tagAmounts, tagCompanies, tagName, untagArticles } from './relabel.js';
import type { Sentence, Token } from './token.js';

/** A word a line, in columns; a blank line ends a sentence. */
async function readColumns(file: string, separator: string): Promise<string[][][]> {
  const text = gunzipSync(await readFile(file)).toString();
  return text.split(/\r?\n\s*\n/).map((block) =>
    block
      .split(/\r?\n/)
      .map((line) => line.split(separator))
      .filter((cells) => cells.length > 1),
  );
}

const TAG_SPELLINGS: Record<string, string> = { LRB: '(', '-LRB-': '(', RRB: ')', '-RRB-': ')', ';': ':', HYPH: ':' };
const WORD_SPELLINGS: Record<string, string> = {
  '``': '"',
  "''": '"',
  '`': "'",
  '--': '-',
  '-LRB-': '(',
  '-RRB-': ')',
};

function tokenOf(word: string, tag?: string): Token {
  const pos = word === 'to' ? 'TO' : (TAG_SPELLINGS[tag!] ?? tag);
  const text = inAlphabet((WORD_SPELLINGS[word] ?? word).replace('\\/', '/'));
  return { text, pos: POS_TAGS.includes(pos!) ? pos : undefined };
}

const isWritable = ({ text }: Token): boolean => text.length > 0 && text.length <= MAX_LETTERS;

/**
 * Drops empty sentences, and makes equal tokens one object. Tensors keep the garbage collector busy, and two million
 * separate tokens would cost it as much time as the training takes.
 */
function compact(sentences: Sentence[]): Sentence[] {
  const tokens = new Map<string, Token>();
  const shared = (token: Token): Token => {
    const key = `${token.text} ${token.pos} ${token.entity}`;
    return tokens.get(key) ?? tokens.set(key, token).get(key)!;
  };
  return sentences.filter((sentence) => sentence.length).map((sentence) => sentence.map(shared));
}

/** Tokenises as IAM does: "'s" and "n't" belong to their word. */
function asWritten(sentence: Sentence): Sentence {
  tagAmounts(sentence);
  const written: Sentence = [];
  let quoting = false;
  for (const token of sentence) {
    if (token.text === '"' && token.pos === '``' && !(quoting = !quoting)) token.pos = "''";
    if (written.length && (token.pos === 'POS' || token.text === "n't")) written.at(-1)!.text += token.text;
    else written.push(token);
  }
  return written.filter(isWritable);
}

const withCompanies = (sentences: Sentence[]): Sentence[] =>
  compact(sentences.map((sentence) => (tagCompanies(sentence), asWritten(sentence))));

export async function readConll(corpus: string, split: 'train' | 'test'): Promise<Sentence[]> {
  const sentences = await readColumns(join(corpus, 'conll2000', `${split}.txt.gz`), ' ');
  return withCompanies(sentences.map((rows) => rows.map(([word, tag]) => tokenOf(word!, tag))));
}

export async function readGum(corpus: string): Promise<Sentence[]> {
  const sentences = await readColumns(join(corpus, 'gum', 'train.conllu.gz'), '\t');
  return withCompanies(
    sentences.map((rows) => rows.filter(([id]) => /^\d+$/.test(id!)).map((cells) => tokenOf(cells[1]!, cells[4]))),
  );
}

/** Each name takes the class that its text has most often, because GMB's tags are automatic and often disagree. */
function withNames(rows: { token: Token; tag: string }[][], classes: Record<string, EntityTag>): Sentence[] {
  const names: { words: Sentence; entity: EntityTag }[] = [];
  for (const sentence of rows) {
    sentence.forEach(({ token, tag }, i) => {
      const entity = classes[tag.slice(2)];
      if (!entity) token.entity = tag === 'I-MISC' ? undefined : 'NONE';
      else if (tag.startsWith('I-') && sentence[i - 1]?.tag.slice(2) === tag.slice(2)) names.at(-1)!.words.push(token);
      else names.push({ words: [token], entity });
    });
  }
  for (const alike of groupsOf(names, ({ words }) => words.map(({ text }) => text).join(' '))) {
    const [commonest] = groupsOf(alike, ({ entity }) => entity).sort((a, b) => b.length - a.length);
    for (const { words } of alike) tagName(words, commonest![0]!.entity);
  }
  return compact(rows.map((sentence) => asWritten(sentence.map(({ token }) => token))));
}

export async function readGmb(corpus: string): Promise<Sentence[]> {
  const sentences = await readColumns(join(corpus, 'gmb', 'gmb.tsv.gz'), '\t');
  return withNames(
    sentences.map((rows) => rows.map(([word, pos, tag]) => ({ token: tokenOf(word!, pos), tag: tag! }))),
    { per: 'PERSON', org: 'ORG', geo: 'GPE', gpe: 'NORP', art: 'OTHER', eve: 'OTHER', nat: 'OTHER' },
  );
}

export async function readWikigold(corpus: string): Promise<Sentence[]> {
  const sentences = await readColumns(join(corpus, 'wikigold', 'wikigold.conll.txt.gz'), ' ');
  return withNames(
    sentences
      .filter((rows) => rows[0]?.[0] !== '-DOCSTART-')
      .map((rows) => rows.map(([word, tag]) => ({ token: tokenOf(word!), tag: tag! }))),
    { PER: 'PERSON', ORG: 'ORG', LOC: 'GPE' },
  );
}

/** Prose of IAM's own period and genres, as training/handwriting/label_brown.py tags it. A corpus may do without it. */
export async function readBrown(corpus: string): Promise<Sentence[]> {
  const file = join(corpus, 'brown', 'brown.tsv.gz');
  const sentences = (existsSync(file) ? await readColumns(file, '\t') : []).map((rows) =>
    rows.map(([word, name]) => ({ ...tokenOf(word!), entity: fromOntoNotes(name!) })).filter(isWritable),
  );
  sentences.forEach(untagArticles);
  return compact(sentences);
}
