apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: orders
  namespace: kafka
spec:
  kafka:
    version: 4.1.1
    listeners:
      - name: partners
        port: 9094
        type: loadbalancer
        tls: true
        authentication:
          type: tls
        configuration:
          bootstrap:
            externalIPs:
              - 203.0.113.10
      - name: apps
        port: 9093
        type: internal
        tls: true
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.replication.factor: 3
      transaction.state.log.replication.factor: 3
      transaction.state.log.min.isr: 2
  entityOperator:
    topicOperator: {}
    userOperator: {}
