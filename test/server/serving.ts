import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../src/domain/package-path.js';

/** `factloom serve` on the embedded store, with some of the samples. */
export async function serve(data, samples = []) {
  const paths = samples.map((name) => packagePath(`samples/${name}`));
  const command = [packagePath('dist/cli/main.js'), 'serve', ...paths, '--port', '0', '--data', data];
  const child = spawn(process.execPath, command, { env: { ...process.env, NEO4J_URI: undefined } });
  const exit = once(child, 'exit');
  const [url] = /http:\/\/[\d.:]+/.exec(String((await Promise.race([once(child.stdout, 'data'), exit]))[0]));
  return {
    url,
    async ask(query, variables?) {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
      return (await fetch(`${url}/graphql`, { ...request, body: JSON.stringify({ query, variables }) })).json();
    },
    stop: () => (child.kill(), exit),
  };
}
