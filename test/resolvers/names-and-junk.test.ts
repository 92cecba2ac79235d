import { expect, test } from '@jest/globals';
import { copyGraph } from '../../src/transfer/copy.js';
import { describeStores, sqliteStores } from '../graph/stores.js';
import { idOf } from '../link/fixtures.js';
import { companyFixture, held, INVENTED, sheet } from './companies.js';
import { documented } from './library.js';

const others = sqliteStores();

describeStores((_, open) => {
  const {
    graph,
    reopen,
    start,
    ask,
    refusal,
    entity,
    id,
    links,
    record,
    undoLatest,
    merge,
    split,
    naming,
    dismiss,
    organizations,
    exported,
  } = companyFixture(open);

  test('a merge keeps the name with the most documents', async () => {
    await start(INVENTED);
    expect((await merge('Norvane Semiconductor', 'Quillon Power')).name).toBe('Quillon Power AB');
    for (const number of ['US7000003B1', 'US7000004B1']) await graph().deleteDocument(idOf(number));
    expect(await organizations()).toContain('Norvane Semiconductor, Inc.');
  });

  test('a display name is found, and survives a merge, a split and the loss of every spelling that had it', async () => {
    await start([...INVENTED, sheet('logo', 'Norvane', 'NR1')]);
    const norvane = await id('Norvane Semiconductor');
    expect((await ask(naming(norvane, '  Acme  West '))).nameEntity.name).toBe('Acme West');
    expect(await id('acme west')).toBe(norvane);
    expect((await refusal(naming(norvane, 'Quillon Power'))).extensions.code).toBe('CONFLICT');
    expect((await refusal(naming(norvane, '--'))).extensions.code).toBe('BAD_INPUT');
    expect((await refusal(naming(await id('NR1'), 'NR2'))).message).toMatch(/own spellings: "NR1"/);

    expect((await merge('Acme West', 'Tessarin Devices')).name).toBe('Acme West');
    await undoLatest(norvane);
    expect(await split('Acme West', 'Norvane')).toEqual({
      separated: { name: 'Norvane' },
      remaining: { name: 'Acme West' },
    });
    await undoLatest(norvane);

    await graph().addDocument(held('US7000009B1', 'NORVANE SEMICONDUCTOR INC'));
    for (const name of ['US7000001B1', 'logo']) await graph().deleteDocument(idOf(name));
    expect((await entity('Norvane Semiconductor')).name).toBe('Acme West');
    await graph().deleteDocument(idOf('US7000009B1'));
    await graph().addDocument(INVENTED[0]);
    expect((await entity('Norvane Semiconductor')).name).toBe('Acme West');
    await undoLatest(await id('Acme West'));
    expect((await entity('Norvane Semiconductor')).name).toBe('Norvane Semiconductor, Inc.');
  });

  test('search and "did you mean" find a current display name, and no dismissed entity', async () => {
    await start(INVENTED);
    const found = async (text) =>
      (await ask(`{ search(text: "${text}", kinds: [NAME]) { nodes { snippet { text } } } }`)).search.nodes.map(
        ({ snippet }) => snippet.text,
      );
    const offer = async (name) => (await refusal(`{ entity(name: "${name}") { name } }`))?.message;
    const norvane = await id('Norvane Semiconductor');
    await ask(naming(norvane, 'Westerly Devices'));
    expect(await found('westerly')).toEqual(['Westerly Devices']);
    expect(await found('Westerley')).toEqual(['Westerly Devices']);
    expect(await found('norvane')).toEqual(['Norvane Semiconductor, Inc.']);
    expect(await offer('Westerley Devices')).toMatch(/Did you mean Organization "Westerly Devices"/);

    await dismiss(await id('Quillon Power'));
    expect([await found('quillon'), await found('Quilon'), await offer('Quilon Power')]).toEqual([[], [], undefined]);

    const [own, copy] = [graph().store, await others()];
    await copyGraph(own, copy);
    await reopen(copy);
    expect(await found('westerly')).toEqual(['Westerly Devices']);
    await reopen(own);
    await undoLatest(norvane);
    expect([await found('westerly'), await found('norvane')]).toEqual([[], ['Norvane Semiconductor, Inc.']]);
  });

  test('a succession, a display name and a dismissal survive re-extraction', async () => {
    await start(INVENTED);
    await record('Tessarin Devices', 'Norvane Semiconductor');
    await ask(naming(await id('Ilse Brandstetter'), 'Dr. Ilse Brandstetter'));
    await dismiss(await id('Quillon Power'));
    const shouted = (fact) =>
      ['applicant', 'inventor'].includes(fact.label) ? { ...fact, value: fact.value.toUpperCase() } : fact;
    await graph().reviseDocuments(
      INVENTED.map((each) => each.id),
      (state) => ({ class: state.class, facts: state.facts.map(shouted) }),
    );
    expect(await links()).toEqual(['TESSARIN DEVICES GMBH ACQUIRED_BY NORVANE SEMICONDUCTOR, INC. 2019']);
    expect((await entity('Ilse Brandstetter')).name).toBe('Dr. Ilse Brandstetter');
    expect(await organizations()).toEqual(['NORVANE SEMICONDUCTOR, INC.', 'TESSARIN DEVICES GMBH']);
  });

  test('a dismissed entity leaves every list, stays out when it is ingested again, and is restored by undo', async () => {
    const junk = sheet('scrap', 'Tessarin', 'TD1');
    await start([junk, held('US7000006B1', 'Tessarin Motors AB')]);
    const view = () =>
      ask(`{
        entities(type: Organization) { totalCount } all: entities { totalCount }
        suggestions { totalCount } dismissedEntities { nodes { name dismissed documents { totalCount } } }
        search(text: "Tessarin", kinds: [NAME]) { totalCount }
        partSheets { nodes { maker { name } part { makers { totalCount } } } }
      }`);
    const [before, whole] = [await view(), await exported({ format: 'jsonl' })];
    expect(before).toMatchObject({
      entities: { totalCount: 2 },
      suggestions: { totalCount: 1 },
      search: { totalCount: 2 },
    });
    const scrap = await id('\\"Tessarin\\"');
    expect(await dismiss(scrap)).toEqual({ dismissEntity: { dismissed: true } });
    const hidden = {
      ...{ entities: { totalCount: 1 }, all: { totalCount: before.all.totalCount - 1 } },
      ...{ suggestions: { totalCount: 0 }, search: { totalCount: 1 } },
      dismissedEntities: { nodes: [{ name: 'Tessarin', dismissed: true, documents: { totalCount: 1 } }] },
      partSheets: { nodes: [{ maker: null, part: { makers: { totalCount: 0 } } }] },
    };
    expect(await view()).toEqual(hidden);
    expect(await exported({ format: 'jsonl' })).not.toContain(scrap);
    const ids = [scrap, await id('Tessarin Motors')];
    expect((await refusal(documented('Merge', 'linking'), { ids })).message).toMatch(/dismissed "Tessarin"/);

    await graph().deleteDocument(junk.id);
    await graph().addDocument(junk);
    expect(await view()).toEqual(hidden);
    // The rules would join this company to the scrap.
    await graph().addDocument(INVENTED[1]);
    expect(await organizations()).toEqual(['Tessarin Devices GmbH', 'Tessarin Motors AB']);
    await graph().deleteDocument(INVENTED[1].id);

    await undoLatest(scrap);
    expect([await view(), await exported({ format: 'jsonl' })]).toEqual([before, whole]);
  });
});
