// A user's program. The install check compiles it strictly against the installed types, and runs it.
import { extract, FactloomError, openGraph, type ReportedFact } from 'factloom';

const FILE = 'node_modules/factloom/samples/norvane-nsd340.pdf';

const facts: ReportedFact[] = [];
for await (const report of extract(FILE, { jobs: 1 })) {
  if (report.error) throw new FactloomError(report.error.code, report.error.message);
  facts.push(...report.facts);
}

// @ts-expect-error This would compile if the types had decayed to `any`.
facts.map((fact): string => fact.confidence);

const graph = await openGraph({ data: 'library data', jobs: 1 });
try {
  await graph.ingest(FILE);
  const { data } = await graph.query<{ documents: { totalCount: number } }>('{ documents { totalCount } }');
  const model = facts.find(({ label }) => label === 'model')?.value;
  console.log(JSON.stringify({ model, documents: data?.documents.totalCount }));
} finally {
  await graph.close();
}
