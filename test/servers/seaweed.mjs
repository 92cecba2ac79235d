import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { freePorts, launch } from './process.mjs';
import { until } from './until.mjs';

const KEYS = { accessKey: 'test-key', secretKey: 'test-secret-of-the-bucket' };
const PARTS = ['master', 'volume', 'filer', 's3'];

/** A real SeaweedFS with one bucket. `env` holds the variables that lead Factloom to it. */
export async function startSeaweed({ folder }) {
  mkdirSync(folder, { recursive: true });
  const config = join(folder, 's3.json');
  writeFileSync(config, JSON.stringify({ identities: [{ name: 'test', credentials: [KEYS], actions: ['Admin'] }] }));
  const ports = await freePorts(2 * PARTS.length);
  const server = launch(
    'weed',
    [
      ...['server', '-s3', `-dir=${folder}`, `-s3.config=${config}`, '-ip=127.0.0.1', '-ip.bind=127.0.0.1'],
      ...[
        '-master.volumeSizeLimitMB=64',
        '-master.telemetry=false',
        '-s3.port.iceberg=0',
        '-volume.max=32',
        '-master.electionTimeout=200ms',
      ],
      ...PARTS.flatMap((part, i) => [`-${part}.port=${ports[2 * i]}`, `-${part}.port.grpc=${ports[2 * i + 1]}`]),
    ],
    { cwd: folder },
  );

  const endpoint = `http://127.0.0.1:${ports.at(-2)}`;
  const credentials = { accessKeyId: KEYS.accessKey, secretAccessKey: KEYS.secretKey };
  const client = new S3Client({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true });
  try {
    await until(() => client.send(new CreateBucketCommand({ Bucket: 'factloom' })));
    await until(() => client.send(new PutObjectCommand({ Bucket: 'factloom', Key: 'ready', Body: 'yes' })));
  } catch (error) {
    await server.stop();
    throw error;
  } finally {
    client.destroy();
  }
  const env = {
    FACTLOOM_BUCKET: 's3://factloom/files',
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: KEYS.accessKey,
    AWS_SECRET_ACCESS_KEY: KEYS.secretKey,
  };
  return { ...server, env };
}
