# Three replicas with their Dapr sidecars, MongoDB and Redis on one machine, for trying the whole arrangement.
# MongoDB has one member and no password here, so only the replicas' ports are published, and only on loopback.
name: sababu

x-token: &token
  APP_API_TOKEN: ${APP_API_TOKEN:?Set APP_API_TOKEN to a long random text}

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    <<: *token
    SABABU_MONGODB_URL: mongodb://mongodb:27017/sababu?replicaSet=sababu
    DAPR_HTTP_PORT: "3500"
  volumes:
    - ./sababu.yaml:/etc/sababu/sababu.yaml:ro
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    mongodb:
      condition: service_healthy

x-sidecar: &sidecar
  image: daprio/daprd:1.18.3
  command: [./daprd, --app-id, sababu, --app-port, "8080", --dapr-http-port, "3500", --resources-path, /dapr]
  environment: *token
  volumes:
    - ./dapr:/dapr:ro
  restart: unless-stopped
  depends_on: [redis]

services:
  sababu-1:
    <<: *replica
    ports: ["127.0.0.1:8081:8080"]
  sababu-2:
    <<: *replica
    ports: ["127.0.0.1:8082:8080"]
  sababu-3:
    <<: *replica
    ports: ["127.0.0.1:8083:8080"]

  dapr-1:
    <<: *sidecar
    network_mode: service:sababu-1
  dapr-2:
    <<: *sidecar
    network_mode: service:sababu-2
  dapr-3:
    <<: *sidecar
    network_mode: service:sababu-3

  mongodb:
    image: mongo:8.0
    command: [--replSet, sababu, --bind_ip_all]
    volumes:
      - mongodb:/data/db
    restart: unless-stopped
    # The first check also founds the replica set.
    healthcheck:
      test:
        - CMD
        - mongosh
        - --quiet
        - --eval
        - |
          if (!db.hello().setName) rs.initiate({ _id: "sababu", members: [{ _id: 0, host: "mongodb:27017" }] });
          quit(db.hello().isWritablePrimary ? 0 : 1);
      interval: 5s
      retries: 20

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes"]
    volumes:
      - redis:/data
    restart: unless-stopped

volumes:
  mongodb:
  redis:
