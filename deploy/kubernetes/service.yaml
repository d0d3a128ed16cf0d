apiVersion: v1
kind: Service
metadata:
  name: sababu
spec:
  selector:
    app.kubernetes.io/name: sababu
  ports:
    - name: http
      port: 80
      targetPort: http
