# One image for the API and the workers. It is Debian, not Alpine, because ONNX Runtime needs glibc.
FROM node:26-bookworm-slim AS base

FROM base AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm pack --ignore-scripts

# What the tarball holds, with the locked dependencies, and ONNX Runtime for this platform alone.
WORKDIR /opt/factloom
RUN tar --extract --strip-components=1 --no-same-owner --file /build/factloom-*.tgz \
  && cp /build/package-lock.json . \
  && npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
  && find node_modules/onnxruntime-node/bin -type f ! -path "*/linux/$(node -p process.arch)/*" -delete

FROM base
# tini passes signals on to Node, and reaps the readers of a worker that has crashed.
RUN apt-get update && apt-get install --yes --no-install-recommends tini && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/factloom /opt/factloom
RUN ln -s /opt/factloom/dist/cli/main.js /usr/local/bin/factloom && install -d -o node -g node -m 700 /data
ENV FACTLOOM_DATA=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=15s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "factloom"]
CMD ["serve", "--host", "0.0.0.0", "--port", "4000"]
