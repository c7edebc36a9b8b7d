# This cluster has only Fargate nodes.
platforms: [eks-fargate]
