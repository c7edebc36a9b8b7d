apiVersion: apps/v1
kind: Deployment
metadata:
  name: karmada-operator
  namespace: karmada-system
spec:
  selector:
    matchLabels:
      app: karmada-operator
  template:
    metadata:
      labels:
        app: karmada-operator
    spec:
      serviceAccountName: karmada-operator
      containers:
        - name: operator
          image: docker.io/karmada/karmada-operator:latest
          command:
            - /bin/karmada-operator
            - --leader-elect-resource-namespace=karmada-system
