import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const CLASS =
  'name: bill\nlabels:\n  number:\n    type: identifier\n  total:\n    type: money\n    aliases: [Gebühr]\n';
const BILLS = [1, 2, 3, 4].map((n) => `Bill no. 00${n}7\nRoom 2${n}\nGebühr: 1,23${n}.50\nTip: ${n}.00\n`);

function train(place) {
  const args = ['train', 'class.yaml', '.', '--out', '.model', '--jobs', '1'];
  const { status, stderr } = spawnSync(process.execPath, [packagePath('dist/cli/main.js'), ...args], {
    cwd: join(folder, place),
    encoding: 'utf8',
  });
  expect({ status, stderr }).toMatchObject({ status: 0 });
  return { stderr, model: readFileSync(join(folder, place, '.model/bill/model.ntn')) };
}

test('files as Windows and Excel save them give the very same model as clean ones, and what is left out is named', () => {
  write('clean/class.yaml', CLASS);
  BILLS.forEach((text, i) => {
    write(`clean/${i}.txt`, text);
    const fields = { number: [`00${i + 1}7`], total: [`123${i + 1}.50`] };
    write(`clean/${i}.json`, JSON.stringify({ issuer: i % 2 ? 'Acme' : 'Zoë', fields }));
  });

  const place = 'Mes reçus'.normalize('NFD');
  write(`${place}/class.yaml`, Buffer.from(`\ufeff${CLASS.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const rows = BILLS.map((text, i) => {
    write(`${place}/${`Reçu ${9 - i}.TXT`.normalize('NFD')}`, text);
    return `reçu ${9 - i}.txt;${['Zoë', 'ACME', 'zoë', 'Acme '][i]};;${i + 1}7;"1.23${i + 1},5";Bill`;
  });
  for (const name of ['forgotten', 'misfiled']) write(`${place}/${name}.txt`, `It is ${name}.`);
  const table = ['\ufeffsep=;', 'File;Issuer;;Number;TOTAL;Class', ';;;;;', ...rows, 'misfiled;;;;;bil'];
  write(`${place}/Truth.CSV`, table.join('\r\n'));

  const [clean, saved] = [train('clean'), train(place)];
  expect(saved.model.equals(clean.model)).toBe(true);
  expect(clean.stderr).not.toContain('Left out');
  expect(saved.stderr).toContain('Left out 1 document with no truth: forgotten.txt');
  expect(saved.stderr).toContain('Left out 1 document of another class: misfiled.txt (bil)');
}, 120_000);
