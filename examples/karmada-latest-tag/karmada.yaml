apiVersion: operator.karmada.io/v1alpha1
kind: Karmada
metadata:
  name: fleet
  namespace: karmada-system
spec:
  components:
    etcd:
      local:
        replicas: 3
        volumeData:
          volumeClaim:
            spec:
              accessModes: [ReadWriteOnce]
              resources:
                requests:
                  storage: 8Gi
