# The one more right that "overrides: record" needs.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: millrace-record
rules:
  - apiGroups: [flink.apache.org]
    resources: [flinkdeployments, flinksessionjobs]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: millrace-record
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: millrace-record
subjects:
  - kind: ServiceAccount
    name: millrace
