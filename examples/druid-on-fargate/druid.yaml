apiVersion: druid.apache.org/v1alpha1
kind: Druid
metadata:
  name: clicks
  namespace: druid
spec:
  image: apache/druid:31.0.1
  startScript: /druid.sh
  commonConfigMountPath: /opt/druid/conf/druid/cluster/_common
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
  services:
    - spec:
        clusterIP: None
  jvm.options: |
    -Xms1g
    -Xmx1g
    -XX:MaxDirectMemorySize=1g
    -Duser.timezone=UTC
  common.runtime.properties: |
    druid.extensions.loadList=["postgresql-metadata-storage", "druid-s3-extensions"]
    druid.zk.service.host=zookeeper.example.com:2181
    druid.metadata.storage.type=postgresql
    druid.metadata.storage.connector.connectURI=jdbc:postgresql://db.example.com:5432/druid
    druid.storage.type=s3
    druid.storage.bucket=example-segments
    druid.storage.baseKey=clicks
  nodes:
    coordinators:
      nodeType: coordinator
      replicas: 1
      druid.port: 8088
      nodeConfigMountPath: /opt/druid/conf/druid/cluster/master/coordinator-overlord
      runtime.properties: |
        druid.service=druid/coordinator
        druid.coordinator.asOverlord.enabled=true
        druid.coordinator.asOverlord.overlordService=druid/overlord
      resources:
        requests: {cpu: "1", memory: 3Gi}
        limits: {cpu: "1", memory: 3Gi}
    brokers:
      nodeType: broker
      replicas: 2
      druid.port: 8088
      nodeConfigMountPath: /opt/druid/conf/druid/cluster/query/broker
      runtime.properties: |
        druid.service=druid/broker
        druid.processing.buffer.sizeBytes=100MiB
        druid.processing.numMergeBuffers=2
      resources:
        requests: {cpu: "1", memory: 3Gi}
        limits: {cpu: "1", memory: 3Gi}
    historicals:
      nodeType: historical
      replicas: 2
      druid.port: 8088
      nodeConfigMountPath: /opt/druid/conf/druid/cluster/data/historical
      runtime.properties: |
        druid.service=druid/historical
        druid.processing.buffer.sizeBytes=100MiB
        druid.processing.numThreads=2
        druid.processing.numMergeBuffers=2
        druid.segmentCache.locations=[{"path":"var/druid/segment-cache","maxSize":"10g"}]
      resources:
        requests: {cpu: "1", memory: 3Gi}
        limits: {cpu: "1", memory: 3Gi}
