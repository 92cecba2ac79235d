import { HOST, type Ports } from './ports.js';

export const browserAddress = ({ http }: Ports): string => `http://localhost:${http}/browser/`;

/** Neo4j's own policy lets its Browser load analytics and fonts from other hosts, whatever the telemetry setting. */
const browserPolicy = ({ bolt }: Ports): string =>
  [
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
    "base-uri 'none'; object-src 'none'; frame-ancestors 'none'",
    `connect-src 'self' ws://localhost:${bolt} ws://${HOST}:${bolt}`,
  ].join('; ');

export const settings = (ports: Ports): string => `# Factloom writes this file at every start.
server.default_listen_address=${HOST}
server.bolt.listen_address=${HOST}:${ports.bolt}
server.bolt.advertised_address=localhost:${ports.bolt}
server.http.listen_address=${HOST}:${ports.http}
server.http.advertised_address=localhost:${ports.http}

dbms.usage_report.enabled=false
client.allow_telemetry=false
dbms.security.http_static_content_security_policy_header=${browserPolicy(ports)}

# A search refreshes the text index itself, so no commit has to.
db.index.fulltext.eventually_consistent_refresh_interval=10s

# How late a query may be stopped.
db.transaction.monitor.check.interval=500ms

# A small graph should not take half a gigabyte of disk for logs that only a cluster would replay.
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
`;
