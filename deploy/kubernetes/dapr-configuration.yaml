# A call through Dapr's service invocation would arrive with the sidecar's token, and could pass for an event or a tick.
# Other programs call the Service instead, with a key of their own.
apiVersion: dapr.io/v1alpha1
kind: Configuration
metadata:
  name: sababu
spec:
  accessControl:
    defaultAction: deny
    trustDomain: public
