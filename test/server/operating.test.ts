import { expect, jest, test } from '@jest/globals';
import {
  collect,
  COUNT,
  END,
  MULTIPART,
  outcome,
  READER,
  servers,
  TOKENS,
  until,
  uploadParts,
  WRITER,
} from './in-process.js';

const start = servers();

test('it is not ready while a store is down, and says nothing more', async () => {
  const { send, graph, jobs, files } = await start({ documents: [] });
  const ready = { status: 'ready', graph: true, queue: true, files: true };
  for (const [part, store, method] of [
    ['graph', graph.store, 'countDocuments'],
    ['queue', jobs, 'counts'],
    ['files', files, 'has'],
  ]) {
    jest.spyOn(store, method).mockRejectedValueOnce(new Error('/srv/private'));
    const { status, json } = await send('/readyz');
    expect([status, json]).toEqual([503, { ...ready, status: 'unavailable', [part]: false }]);
    expect(await send('/readyz')).toMatchObject({ status: 200, json: ready });
  }

  const hung = jest
    .spyOn(jobs, 'counts')
    .mockClear()
    .mockReturnValue(new Promise(() => {}));
  const answers = await Promise.all(['/readyz', '/readyz', '/healthz'].map((path) => send(path)));
  expect(answers.map(({ status }) => status)).toEqual([503, 503, 200]);
  expect(hung).toHaveBeenCalledTimes(1);
});

test('metrics count requests, errors and jobs, and leave out what cannot be measured', async () => {
  const { send, ask, upload, graph, jobs } = await start();
  await Promise.all([
    ask(COUNT),
    ask('{ nothing }'),
    upload('a'),
    send('/one'),
    send('/two'),
    send('/documents/ab/original'),
  ]);
  const metrics = async () => (await send('/metrics')).body.split('\n');
  expect(await metrics()).toEqual(
    expect.arrayContaining([
      'factloom_http_requests_total{route="/graphql",status="200"} 3',
      'factloom_http_requests_total{route="unknown",status="404"} 2',
      'factloom_http_requests_total{route="/documents/:id/original",status="404"} 1',
      'factloom_http_request_duration_seconds_count{route="/graphql"} 3',
      'factloom_errors_total{code="GRAPHQL_VALIDATION_FAILED"} 1',
      'factloom_jobs{state="queued"} 1',
      'factloom_jobs{state="failed"} 0',
      'factloom_documents 9',
      'factloom_workers 0',
      expect.stringMatching(/^factloom_oldest_queued_job_age_seconds \d+\.\d/),
      expect.stringMatching(/^process_resident_memory_bytes [1-9]/),
    ]),
  );
  jest.spyOn(graph.store, 'countDocuments').mockRejectedValue(new Error('away'));
  jest.spyOn(jobs, 'counts').mockRejectedValue(new Error('away'));
  expect((await metrics()).filter((line) => /^factloom_(documents|jobs|workers)/.test(line))).toEqual([
    'factloom_workers 0',
  ]);
});

test('the log holds nothing that a client wrote, and ordinary requests only at debug', async () => {
  const { send, ask, upload, connect, jobs, lines } = await start({ tokens: TOKENS });
  await ask('query quokka ($text: String!) { search(text: $text) { totalCount } }', { text: 'quokka' }, READER);
  await ask('{ quokka }', {}, READER);
  await ask('{ documents(class: "quokka") { totalCount } }', {}, READER);
  await upload('quokka.txt', WRITER);
  await send('/quokka?quokka', READER);
  await send('/graphql', { ...READER, 'content-type': 'application/json' }, '{"quokka');
  await collect(connect(READER), '{ quokka }');
  await until(() => lines.filter((line) => line.includes('"status"')).length === 6);
  expect(new Set(lines.map((line) => JSON.parse(line).level))).toEqual(new Set(['debug']));

  await ask(COUNT, {}, { authorization: 'Bearer quokka' });
  jest.spyOn(jobs, 'get').mockRejectedValue(new Error('quokka'));
  await ask('{ job(id: "a") { id } }', {}, READER);
  expect(lines.map((line) => JSON.parse(line))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ level: 'info', route: '/graphql', status: 401, client: '127.0.0.1' }),
      expect.objectContaining({ level: 'error', error: expect.objectContaining({ type: 'Error' }) }),
    ]),
  );
  expect(lines.join('')).not.toMatch(/quokka|0123456789abcdef/);
});

test('closing turns new requests away, finishes an upload, and then ends subscriptions', async () => {
  const server = await start({ documents: [] });
  const { id } = (await server.upload('a')).json.data.upload;
  const follow = jest.spyOn(server.jobs, 'follow');
  const following = collect(server.connect(), `subscription { job(id: "${id}") { state } }`);
  const { sending, answer } = server.begin('/graphql', MULTIPART);
  sending.write(uploadParts('b', 'The first words'));
  await until(async () => follow.mock.calls.length > 0 && (await server.files.list('scratch')).length > 0);

  const closing = server.close();
  expect(await server.send('/readyz')).toMatchObject({ status: 503, json: { status: 'draining' } });
  expect((await server.send('/healthz')).status).toBe(200);
  expect(outcome(await server.ask(COUNT))).toEqual([503, 'SHUTTING_DOWN']);
  sending.end(END);
  expect((await answer).json.data.upload.state).toBe('QUEUED');
  await closing;
  expect(await following).toEqual([{ data: { job: { state: 'QUEUED' } } }, { closed: 1001 }]);
  await until(() => follow.mock.calls[0][1].aborted);
});
