# Needs Dapr's control plane, a MongoDB replica set, a broker, and the secrets that docs/scaling.md names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sababu
resources:
  - dapr/pubsub.yaml
  - dapr/resiliency.yaml
  - kubernetes/dapr-configuration.yaml
  - kubernetes/deployment.yaml
  - kubernetes/disruption-budget.yaml
  - kubernetes/service.yaml
configMapGenerator:
  - name: sababu
    files:
      - sababu.yaml
images:
  - name: sababu
    newName: registry.example/sababu
    newTag: 1.0.0
