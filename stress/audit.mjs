// graphql-http's audit of the GraphQL over HTTP specification. Only what it calls a MUST or a SHOULD is required here.
import { auditServer } from 'graphql-http';
import { table } from '../bench/measure.mjs';

const LEVELS = ['MUST', 'SHOULD', 'MAY'];

export async function audit({ client }) {
  const results = await auditServer({ url: `${client.url}/graphql` });
  const unmet = results.filter(({ status }) => status !== 'ok');
  const at = (level, audits) => audits.filter(({ name }) => name.startsWith(level));
  const said = ({ id, name, reason }) => `${id} ${name}: ${reason}`;
  const rows = LEVELS.map((level) => [
    level,
    at(level, results).length - at(level, unmet).length,
    at(level, results).length,
  ]);
  return {
    report: [table(['Level', 'Met', 'Of'], rows), '', ...at('MAY', unmet).map((result) => `- ${said(result)}`)].join(
      '\n',
    ),
    faults: [...at('MUST', unmet), ...at('SHOULD', unmet)].map(said),
  };
}
