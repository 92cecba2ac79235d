# The whole stack on one machine. docs/install.md says how to make the secrets, and what has not been run.
name: factloom

include:
  - neo4j/compose.yaml

x-s3-keys: &s3-keys
  AWS_ACCESS_KEY_ID: factloom
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?Make it with openssl rand -hex 24}

x-stores: &stores
  <<: *s3-keys
  AWS_ENDPOINT_URL: http://s3:8333
  FACTLOOM_BUCKET: s3://factloom
  NEO4J_URI: bolt://neo4j:7687
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Make it with openssl rand -hex 24}
  REDIS_URL: redis://:${VALKEY_PASSWORD:?Make it with openssl rand -hex 24}@valkey:6379

x-factloom: &factloom
  build: .
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  # SIGTERM lets the running jobs finish. One that is cut off is taken up again.
  stop_grace_period: 2m
  depends_on:
    neo4j: { condition: service_healthy }
    valkey: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

services:
  api:
    <<: *factloom
    ports:
      - 127.0.0.1:4000:4000
    environment:
      <<: *stores
      FACTLOOM_WRITE_TOKENS: ${FACTLOOM_WRITE_TOKENS:?Make it with openssl rand -hex 24}
      FACTLOOM_READ_TOKENS: ${FACTLOOM_READ_TOKENS:-}

  # One core each. For more: docker compose up --detach --scale worker=8
  worker:
    <<: *factloom
    command: [worker, --jobs, '1']
    scale: 2
    environment: *stores
    # The image's check asks the API, and a worker listens on no port.
    healthcheck: { disable: true }

  valkey:
    image: valkey/valkey:9.1
    restart: unless-stopped
    command:
      - valkey-server
      - --appendonly
      - 'yes'
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${VALKEY_PASSWORD:?Make it with openssl rand -hex 24}
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?Make it with openssl rand -hex 24}
    volumes:
      - queue:/data
    healthcheck:
      test: valkey-cli ping | grep -q PONG
      interval: 2s
      retries: 60

  s3:
    image: &seaweedfs chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # The master, volume and filer ask for no key, so they stay on the container's loopback.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -master.volumePreallocate=false
      - -master.telemetry=false
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment: *s3-keys
    stop_grace_period: 1m
    volumes:
      - files:/data
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1:8333/healthz
      interval: 2s
      retries: 60

  # Makes the bucket if it is new, and has each write flushed to disk before it is acknowledged.
  bucket:
    image: *seaweedfs
    network_mode: service:s3
    depends_on:
      s3: { condition: service_healthy }
    entrypoint: [sh, -ec]
    command:
      - |
        ask() { echo "$$1" | weed shell -master=127.0.0.1:9333; }
        ask s3.bucket.list | grep -qw factloom || ask 's3.bucket.create -name factloom'
        ask 'fs.configure -locationPrefix=/buckets/factloom/ -fsync -apply'

volumes:
  queue:
  files:
