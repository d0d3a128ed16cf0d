# The replicas' configuration. It must be the same on all of them.
timezone: Africa/Nairobi
engine:
  concurrency: 8
service:
  shutdown_seconds: 20
  dapr:
    pubsub: pubsub
