import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packagePath } from '../../src/domain/package-path.js';
import { filesIn } from '../docs/pages.js';
import { parseCommandLine } from '../docs/program.js';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const root = parse(read('compose.yaml'), { merge: true });
const services = Object.assign({}, root.services, ...root.include.map((path) => parse(read(path)).services));
const settings = Object.values(services).flatMap(({ environment = {} }) => Object.entries(environment));

test('every published port is on loopback', () => {
  const ports = Object.values(services).flatMap((service) => service.ports ?? []);
  expect(ports.sort()).toEqual(['127.0.0.1:4000:4000', '127.0.0.1:7474:7474', '127.0.0.1:7687:7687']);
});

test('every secret must be given, and none has a default', () => {
  const secrets = settings.filter(([name]) => /PASSWORD|SECRET|AUTH|WRITE_TOKENS|REDIS_URL/.test(name));
  expect(secrets).not.toEqual([]);
  expect(secrets.filter(([, value]) => !/\$\{\w+:\?/.test(value))).toEqual([]);
});

test('the program takes the commands and reads the variables that its containers give it', () => {
  parseCommandLine(JSON.parse(/^CMD (.*)/m.exec(read('Dockerfile'))[1]));
  parseCommandLine(services.worker.command);
  const source = filesIn('src', '.ts').map(read).join('\n');
  // The AWS SDK reads its own.
  const names = Object.keys({ ...services.api.environment, ...services.worker.environment });
  expect(names.filter((name) => !name.startsWith('AWS_') && !source.includes(name))).toEqual([]);
});

test('all that the package ships is built in the image or sent to it', () => {
  const sent = read('.dockerignore').match(/(?<=^!).*/gm);
  const shipped = JSON.parse(read('package.json')).files.map((path) => path.replace('!', '').split('/')[0]);
  expect(shipped.filter((name) => name !== 'dist' && !sent.includes(name))).toEqual([]);
});
