import { expect, test } from '@jest/globals';
import { EDGE_WRITES } from '../../src/graph/neo4j/document-writes.js';
import { LINK_LOOKUPS } from '../../src/graph/neo4j/lookups.js';
import { connect } from '../../src/graph/neo4j/neo4j-store.js';
import { INDEX_PART_SHEETS } from '../../src/graph/neo4j/sheet-index.js';
import { describeNeo4j } from './stores.js';

const stepsOf = (plan) => [`${plan.operatorType} ${plan.arguments.Details ?? ''}`, ...plan.children.flatMap(stepsOf)];

describeNeo4j('Plans that are made on an empty graph', (neo4j) => {
  test('scan nothing, since they stay in use while the graph grows', async () => {
    await neo4j.open();
    const driver = connect(neo4j.address());
    try {
      for (const statement of [LINK_LOOKUPS.cypher, ...EDGE_WRITES, INDEX_PART_SHEETS]) {
        const { summary } = await driver.executeQuery(`CYPHER replan=force EXPLAIN ${statement}`);
        const steps = stepsOf(summary.plan);
        expect(steps.filter((step) => /^\w*Seek/.test(step))).not.toEqual([]);
        expect(steps.filter((step) => /^\w*Scan/.test(step))).toEqual([]);
      }
    } finally {
      await driver.close();
    }
  });
});
