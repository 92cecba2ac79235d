import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import Database from 'libsql';
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
  createReadStream,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { backUp } from '../../src/transfer/backup/back-up.js';
import { Backup } from '../../src/transfer/backup/restore.js';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { EntityDecisions } from '../../src/review/entity-decisions.js';
import { packagePath } from '../../src/domain/package-path.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { originalKey } from '../../src/pipeline/originals.js';
import { FolderStore } from '../../src/jobs/storage/folder-store.js';
import { contentsOf, factloom, scratchFolder, sharedFiles } from '../graph/command.js';
import { drained, everything } from '../graph/fixture.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { datasheet, groupsOf, idOf } from '../link/fixtures.js';
import { describeWith } from '../servers/installed.js';
import { startSeaweed } from '../servers/seaweed.mjs';

const root = scratchFolder();
const newFolder = () => join(mkdtempSync(join(root, 'a ')), 'é');
const MAKERS = ['Nexa B.V.', 'Quillon AG', 'Tessarin Inc.', 'Norvane GmbH'];
const JOB = '0190a000-0000-7000-8000-000000000001';

/** A document's bytes are its name. */
async function ingest(graph: KnowledgeGraph, name: string): Promise<void> {
  await graph.files!.write(originalKey(idOf(name)), name);
  await graph.addDocument(datasheet(name, { manufacturer: name, model: 'BC807' }));
}

async function filledStores(store, kind = 'sqlite', data = newFolder()) {
  const files = new FolderStore(data);
  await files.write('aliases.yaml', 'Organization:\n  Nexa: [Quillon]\n');
  await files.write('classes/receipt/model.ntn', createReadStream(packagePath('models/receipt/model.ntn')));
  await files.write(`uploads/${kind}/${JOB}`, 'bytes');
  await files.write(`uploads/${kind}/${JOB}.json`, JSON.stringify({ id: JOB }));
  const graph = await KnowledgeGraph.open(store, files);
  for (const name of MAKERS) await ingest(graph, name);
  const named = await Promise.all(MAKERS.slice(2).map((name) => graph.entitiesNamed(name)));
  await new EntityDecisions(graph).merge(named.map(([{ id }]) => id));
  await graph.reviseDocuments([idOf(MAKERS[0])], ({ facts }) => ({
    facts,
    class: 'datasheet',
    review: { decisions: [] },
  }));
  return { store, files, kind, graph, data };
}

const emptyTarget = (store, kind = 'sqlite', data = newFolder()) => ({
  store,
  kind,
  data,
  files: new FolderStore(data),
});
const restore = async (folder: string, target) => (await Backup.open(folder)).restore(target, target.data);

describeStores((kind, open) => {
  const openEmbedded = sqliteStores();

  test('a backup restores everything, into the other store too, and is private and not changed by it', async () => {
    const [source, folder] = [await filledStores(await open(), kind), newFolder()];
    const expected = await everything(source.store);
    expect(await backUp(source, folder)).toEqual({ documents: 4, uploads: 1, withoutOriginal: [] });
    const written = contentsOf(folder);

    for (const target of [emptyTarget(await openEmbedded()), emptyTarget(await open(), kind)]) {
      await restore(folder, target);
      expect(await everything(target.store)).toEqual(expected);
      expect(await groupsOf(target.store, 'Organization')).toEqual([
        'Nexa B.V. | Quillon AG',
        'Norvane GmbH | Tessarin Inc.',
      ]);
      const files = Object.entries(contentsOf(source.data)).map(([key, hash]) => [
        key.replace(kind, target.kind),
        hash,
      ]);
      // Neo4j marks the originals that it needs. The embedded store can always be asked.
      const holds = (target.kind === 'neo4j' ? MAKERS : []).map((name) => [
        originalKey(idOf(name)).replace('originals', 'held-by-neo4j'),
        idOf(''),
      ]);
      expect(contentsOf(target.data)).toEqual(Object.fromEntries([...files, ...holds]));
    }
    expect(contentsOf(folder)).toEqual(written);
    expect(sharedFiles(folder)).toEqual([]);
  });

  test('a backup is consistent while documents come and go', async () => {
    const [source, folder] = [await filledStores(await open(), kind), newFolder()];
    const live = await KnowledgeGraph.open(await open({ again: true }), source.files);
    // The job ends as its file is about to be copied; two other changes come after the snapshot is taken.
    const files = Object.create(source.files);
    let changed: Promise<unknown>;
    files.read = async (key: string) => {
      if (key.endsWith(JOB)) {
        await ingest(live, 'Uploaded Ltd');
        for (const ending of ['.json', '']) await source.files.remove(key + ending);
      }
      if (key.startsWith('originals')) await changed;
      return source.files.read(key);
    };
    const change = () => (changed = Promise.all([ingest(live, 'Late Ltd'), live.deleteDocument(idOf(MAKERS[1]))]));
    expect(await backUp({ ...source, files }, folder, change)).toEqual({
      documents: 4,
      uploads: 0,
      withoutOriginal: [],
    });

    const target = emptyTarget(await openEmbedded());
    await restore(folder, target);
    const restored = await drained(target.store.allDocuments());
    const originals = await Promise.all(restored.map(async ({ id }) => text(await target.files.read(originalKey(id)))));
    expect(originals.sort()).toEqual(['Nexa B.V.', 'Norvane GmbH', 'Tessarin Inc.', 'Uploaded Ltd']);
    expect((await groupsOf(target.store, 'Organization')).join()).not.toMatch(/Quillon|Late/);
  });
});

describe('with a backup', () => {
  const open = sqliteStores();
  const [data, folder] = [newFolder(), newFolder()];
  let source;
  beforeAll(async () => {
    mkdirSync(data);
    source = await filledStores(await openSqliteStore(join(data, 'graph.db')), 'sqlite', data);
    await backUp(source, folder);
  });
  afterAll(() => source.store.close());

  const original = originalKey(idOf(MAKERS[0]));
  const rewriteManifest = (copy: string, change) => {
    const file = join(copy, 'backup.json');
    writeFileSync(file, JSON.stringify(change(JSON.parse(readFileSync(file, 'utf8')))));
  };
  const withNewerGraph = (copy: string) => {
    const db = new Database(join(copy, 'graph.db'));
    db.exec('PRAGMA user_version = 99');
    db.close();
    const hash = createHash('sha256')
      .update(readFileSync(join(copy, 'graph.db')))
      .digest('hex');
    rewriteManifest(copy, (manifest) => ({ ...manifest, files: { ...manifest.files, 'graph.db': hash } }));
  };
  test.each([
    ['no manifest', (copy) => rmSync(join(copy, 'backup.json')), 'CORRUPT_FILE', 'no backup.json'],
    ['half a manifest', (copy) => writeFileSync(join(copy, 'backup.json'), '{"form'), 'CORRUPT_FILE', 'cannot be read'],
    ['a missing original', (copy) => rmSync(join(copy, original)), 'CORRUPT_FILE', 'has 3 originals'],
    ['a changed original', (copy) => appendFileSync(join(copy, original), '.'), 'CORRUPT_FILE', 'has changed'],
    [
      'a missing class',
      (copy) => rmSync(join(copy, 'classes'), { recursive: true }),
      'CORRUPT_FILE',
      'model.ntn is missing',
    ],
    ['a changed graph', (copy) => appendFileSync(join(copy, 'graph.db'), '.'), 'CORRUPT_FILE', 'graph.db has changed'],
    [
      'a path outside it',
      (copy) => rewriteManifest(copy, (m) => ({ ...m, files: { ...m.files, '../x': '' } })),
      'CORRUPT_FILE',
      'cannot be read',
    ],
    ['a newer format', (copy) => rewriteManifest(copy, () => ({ format: 3 })), 'NEWER_FORMAT', 'version 3'],
    ['a newer graph', withNewerGraph, 'NEWER_FORMAT', 'version 99'],
  ])('one with %s is refused, untouched', async (_, damage, code, message) => {
    const copy = newFolder();
    cpSync(folder, copy, { recursive: true });
    damage(copy);
    const before = contentsOf(copy);
    await expect(Backup.open(copy)).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
    expect(contentsOf(copy)).toEqual(before);
  });

  test('neither a backup nor a restore overwrites anything', async () => {
    await expect(backUp(source, folder)).rejects.toMatchObject({ code: 'CONFLICT' });
    await expect(restore(folder, emptyTarget(source.store))).rejects.toThrow('already holds a graph');
    for (const key of ['aliases.yaml', 'classes/a/model.ntn', original, `uploads/neo4j/${JOB}`]) {
      const target = emptyTarget(await open());
      await target.files.write(key, 'mine');
      await expect(restore(folder, target)).rejects.toMatchObject({ code: 'CONFLICT' });
      expect(Object.keys(contentsOf(target.data))).toEqual([key]);
    }
  });

  test('a failed backup leaves nothing, and one that lacks an original says so', async () => {
    const [failed, lacking] = [newFolder(), newFolder()];
    const fail = () => {
      throw new Error('cut short');
    };
    await expect(backUp(source, failed, fail)).rejects.toThrow('cut short');
    expect(readdirSync(failed)).toEqual([]);
    const other = await filledStores(await open());
    await other.files.write(original, 'rotten');
    expect((await backUp(other, lacking)).withoutOriginal).toEqual([idOf(MAKERS[0])]);
    expect((await Backup.open(lacking)).manifest).toMatchObject({ documents: 4, originals: 3 });
  });

  test('a restore that was interrupted is not served, and is finished by running it again', async () => {
    const into = newFolder();
    mkdirSync(into, { mode: 0o700 });
    const store = await openSqliteStore(join(into, 'graph.db'));
    const write = (work) =>
      store.write((transaction) =>
        work({ ...transaction, addDocuments: () => Promise.reject(new Error('cut short')) }),
      );
    await expect(restore(folder, emptyTarget({ ...store, write }, 'sqlite', into))).rejects.toThrow('cut short');
    expect((await factloom(['query', '{ classes { name } }', '--data', into])).stderr).toMatch(/^CONFLICT: A restore/);
    expect((await factloom(['restore', folder, '--data', into])).stdout).toMatch(/^Restored 4 documents/);
    expect(await everything(store)).toEqual(await everything(source.store));
    expect(sharedFiles(into)).toEqual([]);
    await store.close();
  });

  test('the command refuses to back up a data folder that does not exist', async () => {
    const [mistyped, into] = [newFolder(), newFolder()];
    expect((await factloom(['backup', into, '--data', mistyped])).stderr).toMatch(/^NOT_FOUND/);
    expect([existsSync(mistyped), existsSync(into)]).toEqual([false, false]);
  });

  describeWith(['weed'], 'and a bucket', () => {
    test('the files go into it and come out again', async () => {
      const [seaweed, into, again] = [await startSeaweed({ folder: newFolder() }), newFolder(), newFolder()];
      try {
        expect((await factloom(['restore', folder, '--data', into], seaweed.env)).stderr).toBe('');
        expect(existsSync(join(into, 'originals'))).toBe(false);
        const { stdout } = await factloom(['backup', again, '--data', into], seaweed.env);
        expect(stdout).toMatch(/^Backed up 4 documents and 1 upload/);
      } finally {
        await seaweed.stop();
      }
      const filesOf = (backup: string) => ({ ...contentsOf(backup), 'graph.db': '', 'backup.json': '' });
      expect(filesOf(again)).toEqual(filesOf(folder));
    });
  });
});
