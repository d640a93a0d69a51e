# Traefik is one file, but conda-forge's build needs glibc's loader. Kozel's own base has it.
ARG BASE=python:3.11-slim-bookworm
FROM ${BASE}
COPY traefik /traefik
USER 65532:65532
ENTRYPOINT ["/traefik"]
