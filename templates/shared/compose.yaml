# The game behind Caddy, which gets and renews a TLS certificate. Put DOMAIN and any settings in .env.
services:
  game:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      # Only Caddy can reach the game, from Compose's private network.
      TRUSTED_PROXIES: uniquelocal
    volumes: ['games:/data']
    # Docker's default log grows until the disk is full.
    logging: { driver: json-file, options: { max-size: 20m, max-file: '5' } }

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN:?set DOMAIN in .env} --to game:8080
    ports: ['80:80', '443:443']
    volumes: ['certificates:/data']

volumes:
  games:
  certificates:
