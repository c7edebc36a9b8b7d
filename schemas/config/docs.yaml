Config:
  $text: Settings for oplint in this folder and below. A nearer file overrides a farther one, key by key.
  versions: The releases that you run. A version here wins over what the workspace shows, and makes every check exact.
  platforms:
    text: Turns on the checks that hold only on these platforms.
    values:
      eks-fargate: Pods run on AWS Fargate.
      openshift: The cluster is OpenShift.
      podman: kind runs its nodes in Podman.
      podman-rootless: kind runs its nodes in Podman, without root.
  nodes: Files that describe the nodes that these pods run on, where the layout does not show it. Paths count from this file's folder.
  rules:
    text: Changes the severity of rules by their id, or turns them off.
    values:
      'off': The rule reports nothing.
      info: Shown, but never fails a check.
      warning: Fails a check, unless it runs with `--fail-on error`.
      error: Fails a check.
  ignore: Files that draw no findings, as patterns in the syntax of `.gitignore`, counted from this file's folder.
  baseline: A file of accepted findings, written by `oplint check --update-baseline`. Findings that it lists are not reported.

Versions:
  strimzi: The Strimzi operator's release, which decides the fields and Kafka versions that you can use.
  karmada: The release of Karmada and of its operator.
  druid-operator: The release of the operator, not of Druid itself or of the Helm chart.
  kind: The release of the kind command, which decides the default node image.
  kubernetes: The cluster's Kubernetes version. A minor such as `1.29` is enough.
