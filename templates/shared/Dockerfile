# sqlite3 is compiled, since its prebuilt binary needs a newer glibc. Both stages must be of one Debian release.
FROM node:24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY vendor vendor
RUN npm ci --omit=dev --ignore-scripts && npm run rebuild --prefix node_modules/sqlite3

FROM node:24-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 DATABASE_URL=sqlite:/data/gridcade.sqlite
ENV GAMES=src/{{kind}}.ts BUILT_IN_GAMES=off PATH=/app/node_modules/.bin:$PATH
WORKDIR /app
COPY --from=build /app/node_modules node_modules
RUN node --eval "require('sqlite3')" && install -d -o node /data
COPY --chown=node . .
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=5s CMD ["node", "-e", "fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# Not through npm, which would keep SIGTERM from the server.
CMD ["gridcade", "serve"]
