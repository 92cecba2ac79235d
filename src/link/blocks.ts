import type { StoredSpelling } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';

/** A cache of stored spellings by blocking key. A spelling that is in several blocks is the same object in each. */
export class Blocks {
  private readonly members = new Map<string, StoredSpelling[]>();
  private readonly byId = new Map<string, StoredSpelling>();

  constructor(private readonly lookup: LinkLookup) {}

  async read(blocks: readonly string[]): Promise<void> {
    const unread = new Map<string, StoredSpelling[]>();
    for (const block of blocks) if (!this.members.has(block)) unread.set(block, []);
    if (unread.size === 0) return;
    for (const found of await this.lookup.spellingsInBlocks([...unread.keys()])) {
      const spelling = this.byId.get(found.id) ?? found;
      this.byId.set(found.id, spelling);
      for (const block of found.blocks) unread.get(block)?.push(spelling);
    }
    for (const [block, spellings] of unread) this.members.set(block, spellings);
  }

  in(block: string): StoredSpelling[] {
    return this.members.get(block) ?? [];
  }
}
