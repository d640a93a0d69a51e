apiVersion: v2
name: kozel
description: An online home for Kozel, the courtyard domino game
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
