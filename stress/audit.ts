// graphql-http's audit of the GraphQL over HTTP specification. Only what it calls a MUST or a SHOULD is required here.
import { type AuditFail, auditServer } from 'graphql-http';
import { markdownTable } from '../bench/harness/output.js';
import type { Part } from './part.js';

const LEVELS = ['MUST', 'SHOULD', 'MAY'];

export const audit: Part = async ({ client }) => {
  const results = await auditServer({ url: `${client.url}/graphql` });
  const unmet = results.filter((result) => result.status !== 'ok');
  const at = <Audit extends { name: string }>(level: string, audits: Audit[]) =>
    audits.filter(({ name }) => name.startsWith(level));
  const describe = ({ id, name, reason }: AuditFail) => `${id} ${name}: ${reason}`;
  const rows = LEVELS.map((level) => [
    level,
    at(level, results).length - at(level, unmet).length,
    at(level, results).length,
  ]);
  return {
    report: [
      markdownTable(['Level', 'Met', 'Of'], rows),
      '',
      ...at('MAY', unmet).map((result) => `- ${describe(result)}`),
    ].join('\n'),
    faults: [...at('MUST', unmet), ...at('SHOULD', unmet)].map(describe),
  };
};
