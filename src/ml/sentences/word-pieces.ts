/** BERT makes a token of each punctuation mark, ASCII symbol and Chinese character. */
const ALONE = String.raw`\p{P}!-/:-@\[-\x60{-~\p{Unified_Ideograph}`;
const WORD = new RegExp(`[${ALONE}]|[^\\s${ALONE}]+`, 'gu');
/** BERT takes a longer word for an unknown one. */
const MAX_WORD_LENGTH = 100;

/** BERT's uncased WordPiece tokenizer (Devlin et al., 2019). A piece's id is its line in `vocab.txt`. */
export class WordPieces {
  private readonly ids: Map<string, number>;

  constructor(vocabulary: string) {
    this.ids = new Map(vocabulary.split(/\r?\n/).map((piece, id) => [piece, id]));
  }

  /** At most `limit` ids, including those that mark the text's start and end. */
  encode(text: string, limit: number): number[] {
    const plain = text
      .normalize('NFD')
      .replace(/(?![\t\n\r])[\p{Mn}\p{Cc}\p{Cf}\p{Co}\uFFFD]/gu, '')
      .toLowerCase();
    const pieces = (plain.match(WORD) ?? []).slice(0, limit).flatMap((word) => this.piecesOf(word));
    return ['[CLS]', ...pieces.slice(0, limit - 2), '[SEP]'].map((piece) => this.ids.get(piece)!);
  }

  /** Greedy, longest piece first. A piece that continues a word begins with "##". */
  private piecesOf(word: string): string[] {
    if (word.length > MAX_WORD_LENGTH) return ['[UNK]'];
    const pieces: string[] = [];
    for (let start = 0, end = word.length; start < word.length;) {
      const piece = (start > 0 ? '##' : '') + word.slice(start, end);
      if (this.ids.has(piece)) {
        pieces.push(piece);
        [start, end] = [end, word.length];
      } else if (--end === start) return ['[UNK]'];
    }
    return pieces;
  }
}
