apiVersion: apps/v1
kind: Deployment
metadata:
  name: sababu
spec:
  replicas: 3
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: sababu
  template:
    metadata:
      labels:
        app.kubernetes.io/name: sababu
      annotations:
        dapr.io/enabled: "true"
        dapr.io/app-id: sababu
        dapr.io/app-port: "8080"
        dapr.io/config: sababu
        dapr.io/app-token-secret: sababu-dapr
        dapr.io/log-as-json: "true"
    spec:
      terminationGracePeriodSeconds: 30
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: sababu
      containers:
        - name: sababu
          image: sababu
          ports:
            - name: http
              containerPort: 8080
          # SABABU_MONGODB_URL, and any of the other variables, such as SABABU_MODELS and its keys.
          envFrom:
            - secretRef:
                name: sababu
          env:
            # Named here too, so that a pod cannot start without it and keep its data to itself.
            - name: SABABU_MONGODB_URL
              valueFrom:
                secretKeyRef:
                  name: sababu
                  key: SABABU_MONGODB_URL
            - name: APP_API_TOKEN
              valueFrom:
                secretKeyRef:
                  name: sababu-dapr
                  key: token
            - name: DAPR_HTTP_PORT
              value: "3500"
          startupProbe:
            httpGet:
              path: /health?probe=live
              port: http
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet:
              path: /health
              port: http
            timeoutSeconds: 8
          # It leaves the store out: a restart would not bring MongoDB back.
          livenessProbe:
            httpGet:
              path: /health?probe=live
              port: http
            timeoutSeconds: 8
            failureThreshold: 6
          resources:
            requests:
              cpu: 500m
              memory: 512Mi
            limits:
              memory: 2Gi
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: config
              mountPath: /etc/sababu
              readOnly: true
            - name: data
              mountPath: /data
            - name: uploads
              mountPath: /tmp
      volumes:
        - name: config
          configMap:
            name: sababu
        - name: data
          emptyDir: {}
        - name: uploads
          emptyDir:
            sizeLimit: 1Gi
