# sqlite3 is compiled, since its prebuilt binary needs a newer glibc. Both stages must be of one Debian release.
FROM node:24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm run rebuild --prefix node_modules/sqlite3
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 DATABASE_URL=sqlite:/data/gridcade.sqlite
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN node --eval "require('sqlite3')" && install -d -o node /data
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=5s CMD ["node", "-e", "fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# Not through npm, which would keep SIGTERM from the server.
ENTRYPOINT ["node", "dist/src/main.js"]
CMD ["serve"]
