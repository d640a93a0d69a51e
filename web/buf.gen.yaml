version: v2
clean: true
inputs:
  - directory: ..
    paths:
      - ../protos/kozel/v1
plugins:
  - local: protoc-gen-es
    out: src/gen
    opt: target=ts
