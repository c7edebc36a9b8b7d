apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: main
  namespace: kafka
  labels:
    strimzi.io/cluster: orders
spec:
  replicas: 3
  roles: [controller, broker]
  storage:
    type: persistent-claim
    size: 200Gi
