# One image for all five services: `kozel serve <service>`. Build it from the repository's root.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /src
ENV UV_PROJECT_ENVIRONMENT=/opt/kozel UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
COPY pyproject.toml uv.lock ./
COPY scripts/install-uv.py scripts/
# py-rattler only fetches servers for `kozel up`, and is 85 MB.
RUN python3 scripts/install-uv.py /tools/uv \
 && /tools/uv sync --frozen --no-dev --no-install-package py-rattler --no-install-project
COPY . .
RUN /tools/uv sync --frozen --no-dev --no-install-package py-rattler --no-editable

FROM ${BASE}
COPY --from=build /opt/kozel /opt/kozel
ENV PATH=/opt/kozel/bin:$PATH KOZEL_HOST=0.0.0.0 KOZEL_OPS_HOST=0.0.0.0
# Compiled here, so that a bot pod need only load it.
ENV KOZEL_COMPILED_SEARCH=/opt/kozel/search
RUN python -m kozel_bot.warming
USER 10001:10001
EXPOSE 8080 9090 50051
ENTRYPOINT ["kozel"]
