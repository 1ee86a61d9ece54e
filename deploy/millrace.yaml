# Millrace for the Flink jobs of one namespace. docs/kubernetes.md explains it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: millrace
data:
  millrace.yaml: |
    store: /var/lib/millrace/millrace.db
    max-concurrent-rescales: 3
    kubernetes:
      overrides: none
    defaults:
      mode: advise
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: millrace
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: millrace-read
rules:
  - apiGroups: [flink.apache.org]
    resources: [flinkdeployments, flinksessionjobs]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: millrace-read
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: millrace-read
subjects:
  - kind: ServiceAccount
    name: millrace
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: millrace
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: millrace
spec:
  replicas: 1
  # The volume has one writer. With a PostgreSQL store, a second replica stands by.
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: millrace
  template:
    metadata:
      labels:
        app.kubernetes.io/name: millrace
    spec:
      serviceAccountName: millrace
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: millrace
          image: millrace:0.1.0
          # Nothing is rescaled until --apply is added here, and then only jobs in mode apply.
          args:
            - watch
            - --config=/etc/millrace/millrace.yaml
            - --bind=0.0.0.0
            - --port=8642
            - --dashboard-token-file=/etc/millrace-dashboard/token
          env:
            # Leaves room for the commands that 'kubectl exec' runs beside it.
            - name: JAVA_OPTS
              value: -Xmx384m -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError
          ports:
            - name: http
              containerPort: 8642
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
            periodSeconds: 30
          resources:
            requests: {cpu: 200m, memory: 640Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: store, mountPath: /var/lib/millrace}
            - {name: settings, mountPath: /etc/millrace, readOnly: true}
            - {name: dashboard, mountPath: /etc/millrace-dashboard, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: store
          persistentVolumeClaim: {claimName: millrace}
        - name: settings
          configMap: {name: millrace}
        - name: dashboard
          secret: {secretName: millrace-dashboard}
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: millrace
spec:
  selector:
    app.kubernetes.io/name: millrace
  ports:
    - name: http
      port: 8642
      targetPort: http
