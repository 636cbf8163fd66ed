# Put SEKA_BOT_TOKEN and SEKA_DOMAIN in .env, then run: docker compose up -d
name: seka

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  # Unlike Docker's default, this driver rotates its files.
  logging:
    driver: local

services:
  bot:
    <<: *service
    build:
      context: .
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      SEKA_BOT_TOKEN: ${SEKA_BOT_TOKEN:?put the token from @BotFather in .env}
      SEKA_WEBHOOK_URL: https://${SEKA_DOMAIN:?put this server's public name in .env, such as seka.example.com}/webhook
      SEKA_REDIS_URL: ${SEKA_REDIS_URL:-redis://redis:6379}
      # Caddy and the volume rely on these, so .env must not change them.
      SEKA_HOST: 0.0.0.0
      SEKA_PORT: 8080
      SEKA_DATA_DIR: /data
    # Backups, and the list of deletions and bans. The game is in Redis.
    volumes: ["bot-data:/data"]
    networks: [web, store]
    depends_on:
      redis:
        condition: service_healthy
    # As process 1, Python would ignore a SIGTERM that came before it had set its handler.
    init: true
    # The bot needs 5 s at most.
    stop_grace_period: 10s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]

  redis:
    <<: *service
    image: redis:7.4-alpine
    command: [redis-server, /etc/redis/redis.conf, --bind, 0.0.0.0, --protected-mode, "no"]
    volumes:
      - ./deploy/redis.conf:/etc/redis/redis.conf:ro
      - redis-data:/data
    networks: [store]
    healthcheck:
      # While Redis loads its data it answers with an error, and redis-cli still exits with 0.
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 5m

  caddy:
    <<: *service
    image: caddy:2.11.2-alpine
    environment:
      SEKA_DOMAIN: ${SEKA_DOMAIN:?put this server's public name in .env, such as seka.example.com}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      # The certificate. Its issuer allows only a few new ones a week.
      - caddy-data:/data
    networks: [web]

networks:
  web:
  store:
    internal: true

volumes:
  bot-data:
  redis-data:
  caddy-data:
