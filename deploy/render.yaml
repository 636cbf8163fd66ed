# Render: one web service, with SQLite on a disk. Copy this file to the top of your fork.
# docs/platforms.md has the steps.
services:
  - type: web
    name: seka
    runtime: docker
    # The free plan has no disk, and sleeps.
    plan: starter
    dockerfilePath: ./deploy/Dockerfile
    dockerContext: .
    dockerCommand: seka run --platform
    # Not /readyz: while the store is down, the owners' commands must still get through.
    healthCheckPath: /healthz
    # The store and the backups. Keep it even with Redis.
    disk:
      name: seka-data
      mountPath: /data
      sizeGB: 1
    envVars:
      - key: SEKA_BOT_TOKEN
        sync: false
