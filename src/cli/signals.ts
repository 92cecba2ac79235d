/** Aborted by the first SIGINT or SIGTERM, so that current work can finish. A second signal exits at once. */
export function drainSignal(): AbortSignal {
  const draining = new AbortController();
  let askedAt = 0;
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      // Under npm, one Ctrl+C arrives twice: from the terminal, and forwarded by npm.
      if (askedAt && Date.now() - askedAt > 1000) process.exit(1);
      askedAt ||= Date.now();
      draining.abort();
    });
  }
  return draining.signal;
}
