apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sababu
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: sababu
